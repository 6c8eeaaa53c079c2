/* Fuzzes the JSON and YAML importers. An input is a text that names its format. */
#include "targets.h"

#include <string.h>

static const bw_format *find_format(void *user, const char *id) {
    subject *self = user;
    for (size_t index = 0; index < FORMAT_COUNT; index++) {
        const subject known = subject_at(index);
        if (strcmp(known.format->id, id) == 0) {
            self->trace = known.trace;
            return self->format = known.format;
        }
    }
    return NULL;
}

static bool run_import(bw_bytes input, bw_syntax syntax) {
    subject self = {0};
    const bw_import_options options = {.syntax = syntax, .find = find_format, .user = &self};
    bw_imported imported = {0};
    const bw_status status = import_text(&self, input, &options, &imported);
    if (status == BW_OK) {
        require_reads_back(&self, imported.root, imported.bytes);
        (void)check_file(&self, imported.bytes);
    } else {
        require_explained(&self.error, status);
    }
    subject_free(&self);
    return status == BW_OK;
}

static void seed_exports(input_sink *add, void *user, bw_syntax syntax) {
    for (size_t index = 0; index < FORMAT_COUNT; index++) {
        subject self = subject_at(index);
        add(user, export_text(&self, require_read(&self, "sample", sample_of(&self, 0)), syntax));
        subject_free(&self);
    }
}

static bool run_json(bw_bytes input) {
    return run_import(input, BW_JSON);
}

static void seed_json(input_sink *add, void *user) {
    seed_exports(add, user, BW_JSON);
}

static bool run_yaml(bw_bytes input) {
    return run_import(input, BW_YAML);
}

static void seed_yaml(input_sink *add, void *user) {
    seed_exports(add, user, BW_YAML);
}

const target json_target = {"json", run_json, seed_json};
const target yaml_target = {"yaml", run_yaml, seed_yaml};
