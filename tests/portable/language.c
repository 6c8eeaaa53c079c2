/* Records the schemas of tests/codegen, which use every part of the language, on random inputs. */
#include "transcript.h"

#include "forms.h"
#include "item.h"
#include "places.h"
#include "sizes.h"
#include "sums.h"

enum { TRIES = 300, LONGEST = 40 };

/* Mostly small, so that sizes and offsets often fit. */
static uint8_t random_byte(transcript *log) {
    static const uint32_t bounds[] = {1, 1, 3, 3, 8, 8, 256, 256};
    return (uint8_t)random_below(log, bounds[random_below(log, COUNT_OF(bounds))]);
}

static void record_random(transcript *log, const bw_format *format, uint8_t first, size_t size) {
    uint8_t input[LONGEST] = {first};
    for (size_t i = 1; i < size; i++)
        input[i] = random_byte(log);
    record(log, format, (bw_bytes){input, size});
}

int main(int count, char **arguments) {
    /* In the first three, the first byte picks a case. */
    static const struct {
        const bw_format *format;
        uint8_t cases;
        uint32_t least, most;
    } schemas[] = {{&forms_format, 16, 2, 16},
                   {&sizes_format, 24, 2, 12},
                   {&places_format, 9, 2, 12},
                   {&sums_format, 4, 30, LONGEST},
                   {&item_format, 2, 9, 12}};
    transcript log = transcript_open(count, arguments);
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        const size_t before = log.accepted;
        const uint32_t least = schemas[i].least, span = schemas[i].most - least + 1;
        for (unsigned n = 0; n < TRIES * schemas[i].cases; n++)
            record_random(&log, schemas[i].format, (uint8_t)(n / TRIES + 1),
                          least + random_below(&log, span));
        REQUIRE(log.accepted - before > TRIES * schemas[i].cases / 4);
    }
    transcript_close(&log);
}
