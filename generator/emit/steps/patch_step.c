/* What a field does for views: it takes their edits into its bytes, and notes its boundaries. */
#include "emit/io/calls.h"

#include <inttypes.h>

/* The fields of a batch are told apart by their sizes, and bit fields by whole bytes. */
static size_t list_field_rules(function *f, field *const *fields, size_t count, buffer *rules) {
    static const char *const uses[] = {"BW_USE_PARTS", "BW_USE_DATA", "BW_USE_STEERING"};
    size_t listed = 0;
    for (size_t i = 0; i < count; listed++) {
        field *member = fields[i];
        patch_use most = PATCH_PARTS;
        int64_t bits = 0;
        bool summed = false;
        do {
            most = fields[i]->plan->patching > most ? fields[i]->plan->patching : most;
            summed |= fields[i]->plan->summed;
            bits += fields[i]->nominal_bits;
        } while (++i < count && bits % 8 != 0);
        const site at = site_start(f, member, NULL, true);
        buffer_format(rules, "%s{%s, .use = %s%s", listed ? ", " : "", path_step(&at), uses[most],
                      summed ? ", .summed = true" : "");
        if (i < count)
            buffer_format(rules, ", .size = %" PRId64, bits / 8);
        if (most == PATCH_DATA && is_framed(only_case(member)))
            buffer_format(rules, ", .framing = &%s",
                          framing_table(f->file, member, only_case(member)));
        buffer_add(rules, "}");
    }
    return listed;
}

static void write_patches(const site *at, const step *self) {
    const bool fenced = at->member->plan->fenced;
    unit_include(at->f->file, "internal/placement");
    if (fenced)
        put(at->out, "w->out->fenced++;");
    const char *start =
        remember(at, "size_t", "from",
                 at->member->plan->may_share_byte ? "(size_t)(bw_bit_place(w) / 8) + w->out->start"
                                                  : "w->size");
    print_inner(at, self);
    if (fenced)
        put(at->out, "w->out->fenced--;");
    buffer rules = {.memory = at->f->memory};
    const size_t listed = list_field_rules(at->f, self->fields.fields, self->fields.count, &rules);
    const char *name =
        unit_table(at->f->file, "bw_field_rule", TEXT(at->f, "%s_use", at->member->name.id), "[]",
                   TEXT(at->f, "{%s}", buffer_text(&rules)));
    put_if(at->out,
           TEXT(at->f, "w->patched && !bw_patch_fields(w, %s, %s, %zu)", start, name, listed),
           "return false;");
}

static void print_boundary(const site *at, const step *self) {
    (void)self;
    unit_include(at->f->file, "internal/placement");
    if (at->f->writing)
        put(at->out, "bw_compare_boundary(w);");
    else
        check_call(at, "bw_note_boundary(c, io)");
}

PRINTER(PATCHES) = {.write = write_patches};
PRINTER(BOUNDARY) = {.read = print_boundary, .write = print_boundary};
