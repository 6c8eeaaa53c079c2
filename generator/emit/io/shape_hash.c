/* Hashes the shape of a value. */
#include "emit/io/shape_hash.h"

#include <inttypes.h>

static void mix(const site *at, const char *hash, const char *number) {
    put(at->out, "%s = bw_mix(%s, %s);", hash, hash, number);
}

static void mix_field(const site *at, const char *hash);

static void mix_members(function *f, const type *owner, const char *hash) {
    EACH(field, member, owner->seq) {
        const site at = site_start(f, member, NULL, false);
        if (member->plan->has) {
            mix(&at, hash, TEXT(f, "self->%s", member->plan->has));
            if (!plan_has_shape(member))
                continue;
            open_block(at.out, "if (self->%s)", member->plan->has);
        }
        if (member->inlined)
            mix_members(f, only_case(member)->type, hash);
        else
            mix_field(&at, hash);
        if (member->plan->has)
            close_block(at.out, "");
    }
}

static const char *shape_function(unit *file, type *owner) {
    const char *key = pool_format(file->memory, "shape %p", (void *)owner);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    f = function_start(file, key, owner, "static ", "shape_%s", short_name(file, owner));
    f->result = "uint64_t";
    function_take(f, "const %s *self, uint64_t hash", owner->plan->c_type);
    mix_members(f, owner, "hash");
    put(&f->body, "return hash;");
    function_finish(f);
    return f->name;
}

static void mix_item(const site *at, const char *hash) {
    pool *memory = at->f->memory;
    const field *member = at->member;
    const char *kind = member_of(memory, address_of(memory, item_place(at)), "kind");
    if (member->plan->is_union)
        mix(at, hash, TEXT(at->f, "(uint64_t)%s", kind));
    EACH(storage, store, member->cases) {
        const case_plan *plan = &member->plan->cases[store_index];
        if (!plan_case_has_shape(member, store) || (member->plan->is_union && !plan->first))
            continue;
        const char *place = value_place(at, store_index);
        if (member->plan->is_union)
            open_block(at->out, "if (%s == %s)", kind, plan->constant);
        if (store->kind != STORE_USER)
            mix(at, hash, TEXT(at->f, "%s.size", place));
        else
            put(at->out, "%s = %s%s%s(%s, %s)%s;", hash, plan->indirect ? place : "",
                plan->indirect ? " ? " : "", shape_function(at->f->file, store->type),
                case_pointer(memory, member, store_index, item_place(at)), hash,
                plan->indirect ? " : 0" : "");
        if (member->plan->is_union)
            close_block(at->out, "");
    }
}

static void mix_field(const site *at, const char *hash) {
    const field_plan *plan = at->member->plan;
    const char *place = item_place(at);
    const bool is_list = plan->held == HELD_LIST;
    const char *count =
        is_list ? TEXT(at->f, "%s.count", place) : TEXT(at->f, "%" PRIu64, plan->count);
    if (is_list)
        mix(at, hash, count);
    if (plan->held == HELD_SINGLE) {
        mix_item(at, hash);
    } else if (plan_items_have_shape(at->member)) {
        size_t begun = 0;
        site each = open_items(at, count, NULL, &begun);
        each.item = TEXT(at->f, "%s%s[%s]", place, is_list ? ".items" : "", each.names.index);
        mix_item(&each, hash);
        close_items(at, begun);
    }
}

const char *hash_shape(const site *at) {
    const char *hash = function_local(at->f, "shape");
    put(at->out, "uint64_t %s = 1;", hash);
    mix_field(at, hash);
    return hash;
}
