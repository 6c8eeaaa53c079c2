/* Fuzzes `apply`. An input is a format's letter and up to three patches, parted by form feeds. */
#include "targets.h"

#include <bytewright/patches.h>

#include <string.h>

enum { MOST_PATCHES = 3 };

/* The saved result, or NULL data after a refusal. */
static bw_bytes apply(subject *self, bw_bytes file, bw_apply_options options) {
    capture out;
    bw_applied applied;
    bw_text_error error = {0};
    bw_bytes result = {0};
    options.conflicts = capture_start(&out);
    bw_status status =
        bw_apply(&self->text, self->format, file, &options, &applied, &self->arena, &error);
    const bw_bytes lines = capture_end(&out, &self->arena);
    require_printable("conflicts", (const char *)lines.data, lines.size);
    if (status == BW_OK &&
        (lines.size > 0) != (applied.merged.conflicts + applied.merged.settled > 0))
        broken("conflicts are not counted as they are listed");
    if (status == BW_OK && applied.merged.root)
        status =
            bw_save(self->format, applied.merged.root, &(bw_save_options){.edits = &applied.edits},
                    &result, &self->arena, &error.cause);
    self->error = error.cause;
    if (status != BW_OK)
        require_explained(&self->error, status);
    return result;
}

static bw_bytes patch_between(subject *self, bw_bytes before, bw_bytes after) {
    capture out;
    size_t changes;
    const bw_tree trees[] = {{require_read(self, "before", before), &self->arena},
                             {require_read(self, "after", after), &self->arena}};
    require_ok(self, "writing a patch",
               bw_patch_write(&self->text, self->format, trees[0], trees[1], capture_start(&out),
                              &changes, &self->error));
    return capture_end(&out, &self->arena);
}

static bool run_patch(bw_bytes input) {
    subject self = take_format(&input, 0, FORMAT_COUNT);
    const bw_bytes file = sample_of(&self, 0);
    bw_patch patches[MOST_PATCHES];
    bw_apply_options options = {.patches = patches};
    for (bw_str rest = {(const char *)input.data, input.size}; options.count < MOST_PATCHES;) {
        const char *end = rest.size ? memchr(rest.data, '\f', rest.size) : NULL;
        const size_t size = end ? (size_t)(end - rest.data) : rest.size;
        patches[options.count++] = (bw_patch){"patch", {rest.data, size}};
        if (!end)
            break;
        rest = (bw_str){end + 1, rest.size - size - 1};
    }
    options.favour = (bw_favour)(options.count - 1);
    const bw_bytes result = apply(&self, file, options);
    if (result.data) {
        const bw_bytes text = patch_between(&self, file, result);
        const bw_patch own = {"its diff", {(const char *)text.data, text.size}};
        const bw_bytes again = apply(&self, file, (bw_apply_options){.patches = &own, .count = 1});
        if (!again.data)
            broken("the result's own patch is refused: %s\n%.*s", self.error.message,
                   (int)text.size, own.text.data);
        require_same_tree(&self, "the result's own patch", require_read(&self, "again", again),
                          require_read(&self, "result", result));
    }
    subject_free(&self);
    return result.data != NULL;
}

static void seed_patch(input_sink *add, void *user) {
    each_file("tests/fuzz/samples/*.patches", add, user);
    for (size_t index = 0; index < SHIPPED_COUNT; index++) {
        subject self = subject_at(index);
        add_for_format(add, user, index,
                       patch_between(&self, sample_of(&self, 0), sample_of(&self, 2)));
        subject_free(&self);
    }
}

const target patch_target = {"patch", run_patch, seed_patch};
