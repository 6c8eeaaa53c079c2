/* libFuzzer's entry points. $FUZZ_TARGET names the target, and its seeds are first written to the
 * folder $FUZZ_SEEDS, if that is set. */
#include "targets.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const target *chosen;

static void save_seed(void *folder, bw_bytes input) {
    static unsigned serial;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seed-%u", (const char *)folder, serial++);
    FILE *stream = fopen(path, "wb");
    if (!stream || fwrite(input.data, 1, input.size, stream) != input.size || fclose(stream) != 0)
        broken("cannot write %s", path);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    char *folder = getenv("FUZZ_SEEDS");
    chosen = target_named(getenv("FUZZ_TARGET"));
    if (folder)
        chosen->seed(save_seed, folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0)
        (void)chosen->run(bw_bytes_from(data, size));
    return 0;
}
