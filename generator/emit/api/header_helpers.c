/* The parts of ID.h that cost nothing until they are used: inline helpers and former names. */
#include "emit/api/sections.h"

#include "emit/code/spelling.h"
#include "emit/io/solving.h"

#include <inttypes.h>

/* A number is taken in 64 bits, so that one which the member cannot hold matches nothing. */
static const char *key_type(pool *memory, const field *key) {
    const bool is_float = key->value_type.kind == VALUE_FLOAT;
    const storage widest = plan_widest(key);
    if (is_float || !is_number(&widest) || is_bool(key, &widest))
        return item_type(memory, key);
    return widest.kind != STORE_SIGNED && plan_width(&widest) == 8 ? "uint64_t" : "int64_t";
}

static const char *key_test(pool *memory, const field *key) {
    const storage widest = plan_widest(key);
    const char *name = key->plan->member;
    const char *has = key->plan->has ? key->plan->has : enclosing_has(key->owner);
    const char *equal =
        is_number(&widest)
            ? pool_format(memory, "(%s)item->%s == key", key_type(memory, key), name)
            : pool_format(
                  memory,
                  "item->%s.size == key.size && bw_same_key(item->%s.data, key.data, key.size)",
                  name, name);
    return has ? pool_format(memory, "item->%s && %s", has, equal) : equal;
}

static void declare_finder(pool *memory, const field *list, code *out) {
    const field_plan *plan = list->plan;
    const char *item = pointer_to(memory, item_type(memory, list));
    const bool listed = plan->held == HELD_LIST;
    put_blank(out);
    put_comment(out, pool_format(memory, "The first of `%s` with this `%s`, or NULL.",
                                 list->name.id, plan->key->name.id));
    open_block(out, "BW_INLINE %s%s(%s%s *self, %s key)", item, plan->find_function,
               listed ? "const " : "", list->owner->plan->c_type, key_type(memory, plan->key));
    open_block(out, "for (size_t i = 0; i < %s; i++)",
               listed ? pool_format(memory, "self->%s.count", plan->member)
                      : pool_format(memory, "%" PRIu64, plan->count));
    put(out, "%sitem = &self->%s%s[i];", item, plan->member, listed ? ".items" : "");
    put_if(out, key_test(memory, plan->key), "return item;");
    close_block(out, "");
    put(out, "return NULL;");
    close_block(out, "");
}

static void declare_files(const schema *from, code *out) {
    const schema_plan *plan = from->plan;
    const char *root = from->root->plan->c_type;
    put_blank(out);
    put_raw(out, "#if BW_HAS_SYSTEM");
    put_comment(out, "Reads the file at `path`. The arena holds its bytes too.");
    open_block(out,
               "BW_INLINE bw_status %s(%s **file, const char *path, bw_arena *arena, bw_error "
               "*error)",
               plan->load, root);
    put(out, "bw_bytes bytes;");
    put(out, "const bw_status result = bw_load_bytes(&bytes, path, arena, error);");
    put(out, "*file = NULL;");
    put(out, "return result ? result : %s_read(file, bytes.data, bytes.size, arena, error);",
        plan->stem);
    close_block(out, "");
    put_blank(out);
    put_comment(out, "Replaces the file at `path` in one step, or leaves it as it was.");
    open_block(out,
               "BW_INLINE bw_status %s(%s *file, const char *path, bw_arena *arena, bw_error "
               "*error)",
               plan->save, root);
    put(out, "bw_bytes bytes;");
    put(out, "const bw_status result = %s_write(file, &bytes, arena, error);", plan->stem);
    put(out, "return result ? result : bw_save_bytes(bytes, path, error);");
    close_block(out, "");
    put_raw(out, "#endif");
}

void declare_helpers(pool *memory, const schema *from, code *out) {
    if (from->plan->load)
        declare_files(from, out);
    EACH(type, owner, from->types)
        EACH(field, member, owner->plan->fields)
            if (member->plan->find_function)
                declare_finder(memory, member, out);
    if (!from->plan->encoding)
        return;
    put_blank(out);
    put_comment(out, "For bw_from_utf8 and bw_to_utf8, of <bytewright/encoding.h>.");
    put_raw(out, "#define %s %s", from->plan->encoding_name, quoted(memory, from->plan->encoding));
}

void declare_former_names(const schema *from, code *out) {
    put_blank(out);
    EACH(global_name, entry, from->plan->declared) {
        if (!entry->now)
            continue;
        if (entry->kind == NAME_TYPE) {
            put(out, "typedef %s %s BW_DEPRECATED(\"renamed to %s\");", entry->now, entry->name,
                entry->now);
            continue;
        }
        put(out, "enum { %s BW_DEPRECATED(\"renamed to %s\") };", entry->name, entry->now);
        put_raw(out, "#define %s BW_FORMER(%s, %s)", entry->name, entry->name, entry->now);
    }
}

/* A callee keeps its arguments, and computing text or an array takes memory. */
static bool passes_computed_data(const field *member) {
    EACH(storage, store, member->cases)
        EACH(expression, given, store->arguments)
            if (is_held_as_struct(given->type) && given->kind != EXPR_STRING &&
                given->kind != EXPR_BYTES)
                return true;
    return false;
}

static bool has_kept_stream(const field *member) {
    bool kept = member->owner->plan->keeps_io;
    EACH(storage, store, member->cases)
        kept |= type_read(member, store) && plan_keeps_stream(member->owner->schema, store->type);
    return kept;
}

/* What makes a write leave memory of its arena in the tree, or NULL. */
static const char *lasting_part(const field *member) {
    const field_plan *plan = member->plan;
    bool digits = member->radix != 0;
    EACH(governor, rule, plan->governors)
        digits |= reads_text(rule);
    const bool filled = member->write || plan->table_of;
    return is_view(member)                     ? "is a view"
           : plan->end                         ? "keeps its terminator"
           : digits                            ? "has a number held as text"
           : plan->padding                     ? "is padding"
           : filled && plan->held == HELD_LIST ? "is a list that the writer fills"
           : plan->starts                      ? "keeps where its items lie"
           : plan->captures                    ? "keeps its first value"
           : has_kept_stream(member)           ? "has a stream that expressions use"
           : passes_computed_data(member)      ? "has an argument that takes memory"
                                               : NULL;
}

const char *arena_advice(const unit *file) {
    EACH(const schema, seen, file->visible)
        EACH(type, owner, seen->types)
            EACH(field, member, owner->plan->fields) {
                const char *reason = lasting_part(member);
                if (reason)
                    return TEXT(file,
                                "It cannot use a scratch arena: `%s` %s, so a write may leave "
                                "memory in the tree. Give it an arena that lives as long.",
                                member->name.id, reason);
            }
    return "That may be a scratch arena: a write leaves none of its memory in the tree.";
}
