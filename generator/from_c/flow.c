/* Follows a struct's statements in order, as far as they describe a layout and are no program. */
#include "from_c/struct_builder.h"

#include <string.h>

enum { DEEPEST_CALL = 8 };

static const char moves[] =
    " FSeek FSkip BigEndian LittleEndian BitfieldLeftToRight BitfieldRightToLeft "
    "BitfieldDisablePadding BitfieldEnablePadding ";

/* The first statement that declares data or moves in the file, or NULL. */
static const c_statement *find_effect(c_unit *unit, const c_block *block, unsigned depth) {
    EACH(const c_statement, one, *block) {
        const c_type *function =
            one->kind == C_CALL ? table_get(&unit->functions, one->token->text) : NULL;
        if (one->kind == C_MEMBER || one->kind == C_BASE || ++unit->work > C_MAX_WORK ||
            (one->kind == C_CALL && c_is_among(one->token, moves)) ||
            (function && depth < DEEPEST_CALL && find_effect(unit, &function->body, depth + 1)) ||
            find_effect(unit, &one->body, depth) || find_effect(unit, &one->otherwise, depth))
            return one;
    }
    return NULL;
}

static void forget_changed(c_builder *out, const c_block *block, const c_token *loop) {
    EACH(const c_statement, one, *block) {
        if (one->kind == C_ASSIGN && table_get(&out->type->fields_by_name, one->token->text))
            c_bind(out, one->token,
                   c_unknown(c_new_problem(out->unit, loop,
                                           "the layout depends on `%s`, which this loop works out",
                                           one->token->text)));
        forget_changed(out, &one->body, loop);
        forget_changed(out, &one->otherwise, loop);
    }
}

static void assign(c_builder *out, const c_statement *change) {
    c_unit *unit = out->unit;
    const c_field *local = table_get(&out->type->fields_by_name, change->token->text);
    const c_token *sign = change->value;
    if (!local)
        return;
    const c_value old =
        c_value_of(out, (c_reference){(c_field *)local, local->id, false, NULL}, change->token);
    c_value value = c_unknown(c_new_problem(unit, change->token,
                                            "the layout depends on `%s`, which changes here",
                                            change->token->text));
    if (sign && c_is(sign, "="))
        value = c_read_at(out, sign->next);
    else if (sign && c_is_among(sign, " ++ -- "))
        value = c_combine(unit, old, sign->text + 1, c_constant(unit, 1));
    else if (sign)
        value = c_combine(unit, old, sign->text, c_read_at(out, sign->next->next));
    /* A variable that its own branch declares, or that had no value, needs no choice. */
    const bool plain =
        local->is_local &&
        (local->fills || (local->condition && strcmp(local->condition, out->guard.text) == 0));
    c_bind(out, change->token, plain ? value : c_choose(unit, out->guard, value, old))->condition =
        plain ? out->guard.text : local->condition;
}

static void declare_local(c_builder *out, const c_statement *local) {
    c_field *bound = c_bind(
        out, local->token,
        local->value
            ? c_read_at(out, local->value)
            : c_unknown(c_new_problem(out->unit, local->token,
                                      "the layout depends on `%s`, which has no single value",
                                      local->token->text)));
    bound->fills = !local->value;
    bound->condition = out->guard.problem ? NULL : out->guard.text;
}

static bool same_place(c_place one, c_place other) {
    return one.is_away == other.is_away &&
           (!one.is_away || (!one.away.problem && !other.away.problem &&
                             strcmp(one.away.text, other.away.text) == 0));
}

/* A branch starts from `from`. If it ends somewhere else than the others, the place is unknown. */
static void follow_branch(c_builder *out, const c_block *block, c_value guard, c_place from,
                          c_place *after, const c_token *keyword) {
    const c_value outer = out->guard;
    out->guard = c_combine(out->unit, outer, "&&", guard);
    out->place = from;
    const size_t before = out->seq_count;
    const bool runs = !out->guard.constant || out->guard.number;
    if (runs)
        c_follow(out, block);
    if (runs && guard.constant)
        *after = out->place;
    else if (runs && (!same_place(out->place, from) || (from.is_away && out->seq_count != before)))
        *after = (c_place){true, c_unknown(c_new_problem(
                                     out->unit, keyword,
                                     "where the file goes on after this `%s` depends on its branch",
                                     keyword->text))};
    out->guard = outer;
    out->place = *after;
}

static void follow_if(c_builder *out, const c_statement *choice) {
    const c_value test = c_as_truth(out->unit, c_read_at(out, choice->value->next));
    const c_place from = out->place;
    c_place after = from;
    follow_branch(out, &choice->body, test, from, &after, choice->token);
    follow_branch(out, &choice->otherwise, c_not(out->unit, test), from, &after, choice->token);
}

static c_value matches(c_builder *out, c_value selector, const c_statement *label,
                       const c_block *all) {
    if (label->value)
        return c_combine(out->unit, selector, "==", c_read_at(out, label->value));
    c_value none = c_not(out->unit, c_constant(out->unit, 0));
    EACH(const c_statement, other, *all)
        if (other->kind == C_CASE && other->value)
            none = c_combine(out->unit, none, "&&",
                             c_combine(out->unit, selector, "!=", c_read_at(out, other->value)));
    return none;
}

static void follow_switch(c_builder *out, const c_statement *choice) {
    const c_value selector = c_read_at(out, choice->value->next),
                  never = c_not(out->unit, c_constant(out->unit, 1));
    const c_block *all = &choice->body;
    const c_place from = out->place;
    c_place after = from;
    c_value reached = never;
    for (size_t at = 0; at < all->count;) {
        c_block run = {all->items + at, 0};
        while (at + run.count < all->count && run.items[run.count]->kind != C_CASE &&
               run.items[run.count]->kind != C_BREAK && run.items[run.count]->kind != C_RETURN)
            run.count++;
        if (run.count > 0)
            follow_branch(out, &run, reached, from, &after, choice->token);
        else
            reached =
                run.items[0]->kind == C_CASE
                    ? c_combine(out->unit, reached, "||", matches(out, selector, run.items[0], all))
                    : never;
        at += run.count > 0 ? run.count : 1;
    }
}

/* The number of rounds: from `i < count`, or none that is known from `!FEof()`. */
static bool count_rounds(c_builder *out, const c_statement *loop, c_value *rounds) {
    c_unit *unit = out->unit;
    const c_token *test = loop->counter || !loop->value ? loop->value : loop->value->next;
    if (loop->counter && c_is(test, loop->counter->text) && c_is_among(test->next, " < <= != ")) {
        c_token end = {C_SYMBOL, ";", .next = &end};
        const c_value first =
            c_read_at(out, &(c_token){C_WORD, test->text, test->where, .next = &end});
        *rounds = c_combine(unit, c_read_at(out, test->next->next), "+",
                            c_constant(unit, c_is(test->next, "<=")));
        if (!first.constant || first.number != 0)
            *rounds = c_combine(unit, *rounds, "-", first);
        c_bind(out, test, c_combine(unit, first, "+", (c_value){.text = "_index"}));
        return true;
    }
    *rounds = (c_value){0};
    if (!test || c_is(loop->token, "do"))
        return false;
    const c_value goes_on = c_read_at(out, c_is(loop->token, "for") ? loop->value : test);
    const c_value here = c_tell(out), end = {.text = "_io.size"};
    return !goes_on.problem &&
           (strcmp(goes_on.text, c_combine(unit, here, "<", end).text) == 0 ||
            strcmp(goes_on.text, c_not(unit, c_combine(unit, here, ">=", end)).text) == 0);
}

/* The bytes that `while (FTell() % 16 != 0) FSkip(1);` passes. No text for any other loop. */
static c_value alignment_of(c_builder *out, const c_statement *loop, const c_statement *step) {
    c_unit *unit = out->unit;
    const c_token *sign = loop->value;
    if (!c_is(loop->token, "while") || step->kind != C_CALL || !c_is(step->token, "FSkip") ||
        !step->value || step != loop->body.items[loop->body.count - 1] ||
        c_read_at(out, step->value->next).number != 1)
        return (c_value){0};
    while (sign != step->token && !c_is(sign, "%"))
        sign = sign->next;
    c_token end = {C_SYMBOL, ";", .next = &end}, alone = *sign->next;
    alone.next = &end;
    const c_value here = c_tell(out), unit_size = c_read_at(out, &alone);
    const c_value expected = c_as_truth(unit, c_combine(unit, here, "%", unit_size));
    if (expected.problem ||
        strcmp(expected.text, c_as_truth(unit, c_read_at(out, loop->value->next)).text) != 0)
        return (c_value){0};
    return c_combine(unit, c_combine(unit, unit_size, "-", c_combine(unit, here, "%", unit_size)),
                     "%", unit_size);
}

static void skip(c_builder *out, c_value size) {
    if (out->place.is_away || (size.constant && size.number < 0))
        out->place = (c_place){true, c_combine(out->unit, c_tell(out), "+", size)};
    else
        c_add_gap(out, size, "skipped");
}

static void follow_loop(c_builder *out, const c_statement *loop) {
    c_unit *unit = out->unit;
    const c_statement *first = find_effect(unit, &loop->body, 0);
    c_value rounds = {0};
    forget_changed(out, &loop->body, loop->token);
    const c_value padding = first ? alignment_of(out, loop, first) : rounds;
    if (padding.text) {
        skip(out, padding);
    } else if (first && !count_rounds(out, loop, &rounds)) {
        C_REFUSE(out, loop->token,
                 "this loop is a program; only `for (i = 0; i < count; i++)` and `while (!FEof())` "
                 "become a list");
    } else if (first && first->kind == C_MEMBER && loop->body.count == 1 &&
               first->member->lengths.count == 0 && !first->member->bits) {
        c_add_member(out, first->member, first->token, &rounds);
    } else if (first) {
        c_type *item = POOL_NEW(unit->memory, c_type);
        c_token *name = POOL_NEW(unit->memory, c_token);
        c_name *member = POOL_NEW(unit->memory, c_name);
        *name = (c_token){C_WORD, "item", loop->token->where, .next = name};
        *item = (c_type){.kind = C_STRUCT,
                         .where = name->where,
                         .name = name,
                         .body = loop->body,
                         .scope = out->scope,
                         .pack = out->type->pack,
                         .doc = ""};
        *member = (c_name){.type = item, .doc = "", .id = "items"};
        c_add_member(out, member, loop->token, &rounds);
    }
    forget_changed(out, &loop->otherwise, loop->token);
}

/* A seek to where the seq ends returns there, and one that counts from there skips bytes. */
static void seek(c_builder *out, c_value target) {
    c_end_bit_fields(out);
    const c_value end = c_bookmark(out, out->seq_count);
    const bool returns = !target.problem && strcmp(target.text, end.text) == 0;
    const bool skips = !returns && !target.problem && !out->place.is_away && !end.constant &&
                       c_mentions(target.text, end.text) && out->seq_count > 0;
    if (skips)
        c_add_gap(out, c_combine(out->unit, target, "-", end), "skipped");
    out->place = (c_place){!returns && !skips, c_as_whole(out->unit, target)};
}

static void set_order(c_builder *out, const c_token *name, c_order *order, c_order wanted) {
    if (order == &out->unit->order && out->guard.constant)
        out->type->exit_order = wanted;
    if (*order == wanted || (order == &out->unit->order && out->unit->options->byte_order &&
                             (!out->guard.constant || out->type == out->unit->top)))
        return;
    if (!out->guard.constant)
        C_REFUSE(out, name,
                 "`%s` depends on a condition; remove it, or for a byte order give --endian",
                 name->text);
    c_end_bit_fields(out);
    *order = wanted;
}

static void forget_arguments(c_builder *out, const c_token *name) {
    for (const c_token *token = name->next, *end = c_after_group(token); token != end;
         token = token->next) {
        const c_field *local = table_get(&out->type->fields_by_name, token->text);
        if (local && local->is_local)
            c_bind(out, token,
                   c_unknown(c_new_problem(out->unit, name,
                                           "the layout depends on `%s`, which this call may change",
                                           token->text)));
    }
}

static void follow_call(c_builder *out, const c_statement *call) {
    c_unit *unit = out->unit;
    const c_token *name = call->token;
    const c_type *function = table_get(&unit->functions, name->text);
    const bool acts =
        function ? find_effect(unit, &function->body, 0) != NULL : c_is_among(name, moves);
    if (function && function->takes_references)
        forget_arguments(out, name);
    if (acts && (!call->value || (function && !c_call(out, name, call->value, NULL)))) {
        C_REFUSE(out, name, "`%s` moves in the file or declares data, and is a program",
                 name->text);
    } else if (function || !call->value) {
        return;
    } else if (c_is(name, "FSeek")) {
        seek(out, c_read_at(out, call->value->next));
    } else if (c_is(name, "FSkip")) {
        skip(out, c_as_whole(unit, c_read_at(out, call->value->next)));
    } else if (c_is_among(name, " BigEndian LittleEndian ")) {
        set_order(out, name, &unit->order, c_is(name, "BigEndian") ? C_BIG : C_LITTLE);
    } else if (c_is_among(name, " BitfieldLeftToRight BitfieldRightToLeft ")) {
        set_order(out, name, &unit->bit_order,
                  c_is(name, "BitfieldLeftToRight") ? C_BIG : C_LITTLE);
    } else if (c_is_among(name, " BitfieldDisablePadding BitfieldEnablePadding ")) {
        c_end_bit_fields(out);
        unit->tight_bits = c_is(name, "BitfieldDisablePadding");
    } else if (unit->missing_header && !c_is_built_in(name)) {
        C_REFUSE(out, name, "`%s` may move in the file, and is not declared; `%s` was not found",
                 name->text, unit->missing_header);
    }
}

static bool returns_early(const c_block *block, bool last_is_fine) {
    EACH(const c_statement, one, *block)
        if ((one->kind == C_RETURN && !(last_is_fine && one_index + 1 == block->count)) ||
            returns_early(&one->body, false) || returns_early(&one->otherwise, false))
            return true;
    return false;
}

bool c_call(c_builder *out, const c_token *name, const c_token *opening, c_value *result) {
    c_unit *unit = out->unit;
    const c_type *function = table_get(&unit->functions, name->text);
    const c_block *body = function ? &function->body : NULL;
    const c_statement *last = body && body->count > 0 ? body->items[body->count - 1] : NULL;
    if (!last || function->problems.count > 0 || out->calls >= DEEPEST_CALL ||
        returns_early(body, true) ||
        (result && (last->kind != C_RETURN || !last->value || find_effect(unit, body, 0))))
        return false;
    /* Its variables hide those of the struct until it ends. */
    VECTOR(c_field) hidden = {0}, values = {0};
    table *names = &out->type->fields_by_name;
    const c_token *argument = opening;
    EACH(const c_name, formal, function->formals) {
        argument = argument->next;
        PUSH(unit->memory, values,
             c_bind(&(c_builder){.unit = unit}, formal->token, c_read(out, &argument)));
    }
    EACH(const c_name, variable, function->variables) {
        PUSH(unit->memory, hidden, table_get(names, variable->token->text));
        if (variable_index < values.count)
            table_put(unit->memory, names, variable->token->text, values.items[variable_index]);
    }
    out->calls++;
    c_follow(out, body);
    if (result)
        *result = c_read_at(out, last->value);
    out->calls--;
    for (size_t i = hidden.count; i-- > 0;)
        if (hidden.items[i])
            table_put(unit->memory, names, function->variables.items[i]->token->text,
                      hidden.items[i]);
    return true;
}

static void follow_base(c_builder *out, const c_statement *base) {
    c_resolved found = {0};
    if (!c_require(out, c_resolve(out->unit, base->member, base->token, &found)))
        return;
    if (found.type->kind != C_STRUCT || found.type->is_union || out->calls >= DEEPEST_CALL) {
        C_REFUSE(out, base->token, "`%s` cannot be a base class", base->token->text);
        return;
    }
    EACH(const c_problem, problem, found.type->problems)
        c_require(out, problem);
    c_type *scope = out->scope;
    out->scope = found.type;
    out->calls++;
    c_follow(out, &found.type->body);
    out->calls--;
    out->scope = scope;
    if (out->type->size > 0 && out->type->size % out->type->alignment != 0)
        C_REFUSE(out, base->token,
                 "compilers differ on the padding after this base class; make it the first member "
                 "instead");
}

void c_follow(c_builder *out, const c_block *block) {
    EACH(const c_statement, one, *block) {
        if (++out->unit->work > C_MAX_WORK) {
            out->failed = out->failed ||
                          !C_REFUSE(out, one->token, "there are too many statements to follow");
            return;
        }
        switch (one->kind) {
        case C_MEMBER: c_add_member(out, one->member, one->token, NULL); break;
        case C_BASE: follow_base(out, one); break;
        case C_LOCAL: declare_local(out, one); break;
        case C_ASSIGN: assign(out, one); break;
        case C_CALL: follow_call(out, one); break;
        case C_IF: follow_if(out, one); break;
        case C_SWITCH: follow_switch(out, one); break;
        case C_LOOP: follow_loop(out, one); break;
        case C_RETURN: break; /* it stops a template at a file of another format */
        default:
            C_REFUSE(out, one->token, "this `%s` jumps, as only a program can", one->token->text);
        }
    }
}
