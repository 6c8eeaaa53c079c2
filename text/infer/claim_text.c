/* Claims as text: routes, words, `-bw-write` expressions, and the form that an export carries. */
#include "claim.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_TYPES = 256, MOST_VALUES_SHOWN = 16 };

static const char *const measure_names[] = {"size", "offset", "count"};

/* Text that is built piece by piece. */
typedef struct phrase {
    char text[1024];
    size_t size;
    bool unsayable; /* too long, or not in the language */
} phrase;

static void say(phrase *out, const char *format, ...) BW_PRINTF(2, 3);

static void say(phrase *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t room = sizeof out->text - out->size;
    const size_t size = (size_t)vsnprintf(out->text + out->size, room, format, arguments);
    va_end(arguments);
    out->unsayable |= size >= room;
    out->size += size < room ? size : 0;
}

static const char *keep(const phrase *said, bw_arena *arena) {
    return bw_arena_copy(arena, said->text, said->size);
}

/* --- Routes --- */

static bool is_within(const bw_part *part, const bw_part *outer) {
    while (part && part != outer)
        part = part->owner;
    return part != NULL;
}

static bool is_of_one_schema(const bw_part *first, const bw_part *second) {
    const char *a = first->value.shape->type->origin, *b = second->value.shape->type->origin;
    return strcspn(a, ".") == strcspn(b, ".") && strncmp(a, b, strcspn(a, ".")) == 0;
}

/* An expression knows an inlined field only from within the type that declares it. */
static bool is_in_reach(const bw_part *target, const bw_part *number) {
    const char *own = number->path.field->origin, *other = target->path.field->origin;
    return is_of_one_schema(target->owner, number->owner) &&
           (own && other ? target->owner == number->owner && strcmp(own, other) == 0
                         : own == other);
}

/* The types that have been searched for one that holds `child`, other than `parent`. */
typedef struct parent_search {
    const bw_type *child, *parent, *seen[MOST_TYPES];
    size_t count;
} parent_search;

static bool has_other_parent(parent_search *self, const bw_type *owner, const bw_shape *shape) {
    for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++)
        if (has_other_parent(self, owner, shape->cases[i].shape))
            return true;
    if (shape->kind != BW_KIND_STRUCT)
        return false;
    if ((shape->type == self->child && owner != self->parent) || self->count == MOST_TYPES)
        return true;
    for (size_t i = 0; i < self->count; i++)
        if (self->seen[i] == shape->type)
            return false;
    self->seen[self->count++] = shape->type;
    BW_EACH_FIELD(field, shape->type)
        if (field->role != BW_ROLE_VALUE && has_other_parent(self, shape->type, field->shape))
            return true;
    return false;
}

static void say_parent(phrase *out, const bw_part *child, bool expression) {
    const bw_type *parent = child->owner->value.shape->type;
    say(out, "_parent.");
    if (expression &&
        has_other_parent(&(parent_search){child->value.shape->type, parent, .count = 0}, NULL,
                         &child->chart->shape))
        say(out, "as<%s>.", parent->id);
}

/* The steps to a part, each followed by a dot. An expression needs casts, and has no `_self`. */
static void say_steps(phrase *out, const bw_part *target, const bw_part *number, bool expression) {
    if (!target->owner || is_within(number->owner, target)) {
        if (target != number->owner && !target->owner)
            say(out, "_root.");
        for (const bw_part *at = number->owner; target->owner && at != target; at = at->owner)
            say_parent(out, at, expression);
        out->unsayable |= !is_of_one_schema(target, number->owner);
        return;
    }
    const bw_part *owner = target->owner;
    say_steps(out, owner, number, expression);
    if (expression && !is_within(number->owner, owner) &&
        owner->path.field->shape->kind == BW_KIND_SWITCH)
        say(out, "as<%s>.", owner->value.shape->type->id);
    say(out, "%s", target->path.field->id);
    if (target->parallel)
        say(out, "[_index]");
    else if (target->selector && !expression)
        say(out, "[%" PRIu64 "]", target->kind);
    say(out, ".");
    out->unsayable |= target->path.field->role == BW_ROLE_HINT || !is_in_reach(target, number) ||
                      (target->parallel && number->path.index == BW_NONE);
}

static void say_part(phrase *out, const bw_part *target, const bw_part *number, bool expression) {
    const size_t before = out->size;
    say_steps(out, target, number, expression);
    if (out->size > before)
        out->text[--out->size] = '\0';
    else
        say(out, "_self");
}

const char *bw_route_to(const bw_part *target, const bw_part *number, bw_arena *arena) {
    phrase route = {0};
    say_part(&route, target, number, false);
    return keep(&route, arena);
}

/* --- Words --- */

static void say_checksum_name(phrase *out, const bw_named_checksum *checksum) {
    say(out, "%.*s", (int)strcspn(checksum->names, " "), checksum->names);
}

static void say_route(phrase *out, const char *route) {
    const char *choice = strrchr(route, '[');
    if (strcmp(route, "_root") == 0)
        say(out, "the file");
    else if (strcmp(route, "_self") == 0)
        say(out, "its own struct");
    else if (choice && bw_is_digit(choice[1]))
        say(out, "the %.*s of kind %llu", (int)(choice - route), route,
            strtoull(choice + 1, NULL, 10));
    else
        say(out, "%s", route);
}

static uint64_t magnitude_of(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static void say_meaning(phrase *out, const bw_claim *claim) {
    say(out, "the ");
    if (claim->checksum)
        say_checksum_name(out, claim->checksum);
    say(out, "%s of ",
        claim->checksum ? " checksum" : measure_names[claim->measure % BW_MEASURE_CHECKSUM]);
    say_route(out, claim->first);
    if (claim->measure == BW_MEASURE_OFFSET) {
        say(out, " in ");
        say_route(out, claim->last);
    } else if (strcmp(claim->first, claim->last) != 0) {
        say(out, "..%s", claim->last);
    }
    if (claim->addend)
        say(out, ", %s %" PRIu64, claim->addend < 0 ? "less" : "plus", magnitude_of(claim->addend));
}

/* --- Expressions --- */

static void say_member(phrase *out, const bw_part *target, const bw_part *number,
                       const char *member) {
    say_steps(out, target, number, true);
    say(out, "%s", member);
}

static bool has_stream(const bw_part *part) {
    return !part->owner || part->path.field->flags & BW_FIELD_SIZED;
}

static void say_size(phrase *out, const bw_part *first, const bw_part *last,
                     const bw_part *number) {
    if (is_within(number->owner, first)) {
        if (has_stream(first)) {
            say_member(out, first, number, "_io.size");
            return;
        }
        const bw_part *whole = first;
        first = last = whole->parts;
        while (last + 1 < whole->parts + whole->part_count && !last[1].positioned)
            last++;
    }
    out->unsayable |= first->selector != NULL;
    say_member(out, last, number, "_sizeof");
    if (first == last)
        return;
    say(out, " + ");
    if (first + 1 == last) {
        say_member(out, first, number, "_sizeof");
        return;
    }
    say_member(out, last, number, "_offset - ");
    say_member(out, first, number, "_offset");
}

static void say_formula(phrase *out, const bw_claim *claim, const bw_part *first,
                        const bw_part *last, const bw_part *number) {
    if (claim->measure == BW_MEASURE_SIZE) {
        say_size(out, first, last, number);
    } else if (claim->measure == BW_MEASURE_OFFSET) {
        const bw_part *stream = first->owner;
        while (!has_stream(stream))
            stream = stream->owner;
        out->unsayable |= stream != last || first->selector || first->positioned;
        say_member(out, first, number, "_offset");
    } else if (claim->measure == BW_MEASURE_COUNT && first->selector) {
        say_member(out, first, number, "count(_.");
        say(out, "%s%s == %" PRIu64 ")", first->selector->id,
            first->selector->shape->enumeration ? ".to_i" : "", first->kind);
    } else if (claim->measure == BW_MEASURE_COUNT) {
        say_member(out, first, number, "size");
    } else {
        out->unsayable |= first->selector || first->parallel;
        say(out, "checksum(\"");
        say_checksum_name(out, claim->checksum);
        say(out, "\", ");
        say_part(out, first, number, true);
        if (first == last && bw_part_is_unpacked(first))
            say(out, ".as<bytes>");
        if (first != last) {
            say(out, "..");
            say_part(out, last, number, true);
        }
        say(out, ")");
    }
    if (claim->addend)
        say(out, " %c %" PRIu64, claim->addend < 0 ? '-' : '+', magnitude_of(claim->addend));
    out->unsayable |=
        bw_holds_struct(number->value) || number->value.shape->varint || number->positioned;
}

bool bw_claim_describe(bw_claim *claim, const bw_part *first, const bw_part *last,
                       const bw_part *number, bw_arena *arena) {
    phrase meaning = {0}, formula = {.unsayable = !number};
    say_meaning(&meaning, claim);
    if (number)
        say_formula(&formula, claim, first, last, number);
    claim->relation.meaning = keep(&meaning, arena);
    claim->relation.formula = formula.unsayable ? NULL : keep(&formula, arena);
    return claim->relation.meaning && (formula.unsayable || claim->relation.formula);
}

/* --- In an export: `TYPE FIELD RADIX MEASURE FIRST LAST ADDEND all|some VALUE...;` --- */

#define DIGEST_WORD "_blocks"

static void print_values(const uint64_t *values, size_t count, bw_sink *sink) {
    for (size_t i = 0; i < count; i++) {
        bw_sink_char(sink, ' ');
        bw_sink_unsigned(sink, values[i]);
    }
    bw_sink_char(sink, ';');
}

void bw_claim_print(const bw_claim *claim, bw_sink *sink) {
    phrase line = {0};
    const bool always = claim->relation.failed == 0;
    say(&line, "%s %s %u ", claim->type_id, claim->field_id, claim->relation.radix);
    if (claim->checksum)
        say_checksum_name(&line, claim->checksum);
    else
        say(&line, "%s", measure_names[claim->measure % BW_MEASURE_CHECKSUM]);
    say(&line, " %s %s %" PRId64 " %s", claim->first, claim->last, claim->addend,
        always ? "all" : "some");
    if (line.unsayable)
        return;
    bw_sink_text(sink, line.text);
    const size_t count = claim->values.count;
    print_values(claim->values.items, always && count > MOST_VALUES_SHOWN ? 0 : count, sink);
}

void bw_digest_print(bw_bytes file, bw_sink *sink) {
    uint64_t digest[BW_DIGEST_SIZE];
    bw_digest_of(file, digest);
    bw_sink_text(sink, DIGEST_WORD);
    print_values(digest, BW_DIGEST_SIZE, sink);
}

/* Cuts the next word off a line. It is empty at the end. */
static const char *take_word(char **rest) {
    char *word = *rest + strspn(*rest, " "), *end = word + strcspn(word, " ");
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool take_number(char **rest, uint64_t *value) {
    const char *word = take_word(rest);
    char *end = NULL;
    *value = strtoull(word, &end, 10);
    return *word && !*end;
}

static bool take_measure(char **rest, bw_claim *claim) {
    const char *name = take_word(rest);
    for (claim->measure = 0; claim->measure < BW_MEASURE_CHECKSUM; claim->measure++)
        if (strcmp(name, measure_names[claim->measure]) == 0)
            return true;
    const bw_checksum *algorithm = bw_checksum_find(name);
    for (size_t i = 0; i < bw_checksum_count; i++)
        if (&bw_checksums[i].algorithm == algorithm)
            claim->checksum = &bw_checksums[i];
    return algorithm != NULL;
}

static bw_status parse_claim(char *line, bw_claim *claim, bw_arena *arena) {
    uint64_t radix, addend, value, previous = 0;
    claim->type_id = take_word(&line);
    claim->field_id = take_word(&line);
    if (!take_number(&line, &radix) || radix == 1 || radix > 16 || !take_measure(&line, claim))
        return BW_ERROR_TEXT;
    claim->first = take_word(&line);
    claim->last = take_word(&line);
    if (!take_number(&line, &addend))
        return BW_ERROR_TEXT;
    const char *scope = take_word(&line);
    claim->relation.radix = (unsigned)radix;
    memcpy(&claim->addend, &addend, sizeof addend);
    claim->relation.failed = strcmp(scope, "all") != 0;
    claim->tallied = true;
    if (claim->relation.failed && strcmp(scope, "some") != 0)
        return BW_ERROR_TEXT;
    for (; line[strspn(line, " ")]; previous = value) {
        if (!take_number(&line, &value) || value < previous)
            return BW_ERROR_TEXT;
        BW_PASS(bw_values_add(&claim->values, value, arena));
    }
    return bw_claim_describe(claim, NULL, NULL, NULL, arena) ? BW_OK : BW_ERROR_MEMORY;
}

bw_status bw_claims_parse(const char *text, bw_claims *claims, uint64_t *digest, bw_arena *arena) {
    for (const char *at = text; *at; at++)
        if (!bw_is_name_part(*at) && !strchr(" ;.[]/-", *at))
            return BW_ERROR_TEXT;
    char *line = bw_arena_copy(arena, text, strlen(text));
    for (char *end; line && (end = strchr(line, ';')); line = end + 1) {
        *end = '\0';
        if (strncmp(line, DIGEST_WORD " ", sizeof DIGEST_WORD) == 0) {
            line += sizeof DIGEST_WORD;
            for (size_t i = 0; i < BW_DIGEST_SIZE; i++)
                BW_PASS(take_number(&line, &digest[i]) ? BW_OK : BW_ERROR_TEXT);
            continue;
        }
        bw_claim *claim = bw_claims_push(claims, arena);
        BW_PASS(!claim                           ? BW_ERROR_MEMORY
                : claims->count > BW_MOST_CLAIMS ? BW_ERROR_TEXT
                                                 : parse_claim(line, claim, arena));
    }
    return !line ? BW_ERROR_MEMORY : line[strspn(line, " ")] ? BW_ERROR_TEXT : BW_OK;
}
