// time_simdjson JOB FORMAT FILE: times simdjson's On-Demand parser as it visits every key and value
// of a text that is already in memory, and builds nothing.
#include "../stopwatch.h"

#include <simdjson.h>

namespace {

using namespace simdjson;

struct bench {
    padded_string text;
    ondemand::parser parser;
    double sum;
    bw_error error;
};

void visit(ondemand::value value, double &sum) {
    switch (value.type()) {
    case ondemand::json_type::object:
        for (ondemand::field field : value.get_object()) {
            sum += *field.key().raw();
            visit(field.value(), sum);
        }
        break;
    case ondemand::json_type::array:
        for (ondemand::value item : value.get_array())
            visit(item, sum);
        break;
    case ondemand::json_type::number: sum += double(value); break;
    case ondemand::json_type::string: sum += double(std::string_view(value).size()); break;
    case ondemand::json_type::boolean: sum += bool(value); break;
    case ondemand::json_type::null: sum += bool(value.is_null()); break;
    }
}

bool visit_all(void *state) {
    bench &self = *static_cast<bench *>(state);
    ondemand::document document = self.parser.iterate(self.text);
    self.sum = 0;
    visit(document.get_value(), self.sum);
    return self.sum != 0;
}

const stopwatch_job jobs[] = {{"visit", nullptr, visit_all, 1}, {}};

} // namespace

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    self.text = padded_string::load(arguments[3]);
    return stopwatch_run(job, &self, &self.error);
}
