/* Records the shipped formats on samples that the target makes itself, whole and damaged. */
#include "transcript.h"

#include "../formats/sample/sample.h"
#include "monster_ref.h"
#include "monster_ref_v1_4.h"
#include "monster_ref_v1_5.h"
#include "oni_file.h"

enum { SEEDS = 40 };

static void record_sample(transcript *log, const bw_format *format, uint64_t seed) {
    bw_arena arena = {0};
    bw_bytes sample;
    REQUIRE(sample_make(format->id, 2, seed, &sample, &arena, NULL) == BW_OK);
    const size_t before = log->accepted;
    record(log, format, sample);
    REQUIRE(log->accepted == before + 1);

    uint8_t *damaged = bw_arena_copy(&arena, sample.data, sample.size);
    REQUIRE(damaged);
    for (int i = 0; i < 20; i++) {
        const size_t offset = random_below(log, (uint32_t)sample.size);
        damaged[offset] = (uint8_t)random_below(log, 256);
    }
    record(log, format, (bw_bytes){damaged, sample.size});
    record(log, format, (bw_bytes){sample.data, random_below(log, (uint32_t)sample.size)});
    bw_arena_free(&arena);
}

int main(int count, char **arguments) {
    const bw_format *const formats[] = {&monster_ref_format, &monster_ref_v1_5_format,
                                        &monster_ref_v1_4_format, &oni_objc_format,
                                        &oni_file_format};
    transcript log = transcript_open(count, arguments);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            record_sample(&log, formats[i], seed);
    transcript_close(&log);
}
