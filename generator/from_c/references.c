/* Finds what the names in an expression mean: members, variables, constants and parameters. */
#include "from_c/struct_builder.h"

#include <ctype.h>
#include <string.h>

static const c_type whole_number = {.kind = C_INTEGER, .is_signed = true, .size = 8};
static const c_type any_text = {.kind = C_INTEGER, .is_text = true, .is_string = true, .size = 1};

static c_reference failure(const c_problem *problem) {
    return (c_reference){.problem = problem};
}

c_field *c_bind(c_builder *in, const c_token *name, c_value value) {
    c_field *local = POOL_NEW(in->unit->memory, c_field);
    *local = (c_field){.is_local = true,
                       .bytes = value,
                       .type = value.kind == C_TEXT ? &any_text : &whole_number,
                       .terminated = value.kind == C_TEXT};
    if (in->type)
        table_put(in->unit->memory, &in->type->fields_by_name, name->text, local);
    return local;
}

static c_reference add_parameter(c_builder *in, const c_token *name, const c_field *model) {
    c_field *parameter = POOL_NEW(in->unit->memory, c_field);
    *parameter =
        (c_field){.id = c_identifier(in->unit->memory, &in->ids, name->text),
                  .type = model->bits ? &whole_number : model->type,
                  .size = model->size,
                  .terminated = model->terminated,
                  .count = model->count || model->endless ? "" : NULL,
                  .bytes = model->bytes.constant && !model->is_local ? model->bytes : (c_value){0},
                  .outer_name = name};
    PUSH(in->unit->memory, in->type->parameters, parameter);
    table_put(in->unit->memory, &in->type->fields_by_name, name->text, parameter);
    return (c_reference){parameter, parameter->id, false, NULL};
}

/* The root has no outer struct, so a member of that name anywhere shows what its user has to pass.
 */
static c_reference borrow(c_builder *in, const c_token *name) {
    const c_name *variable = table_get(&in->unit->variables, name->text);
    c_resolved found = {0};
    if (!variable || !in->unit->is_template || in->type == in->unit->top)
        return failure(NULL);
    if (c_resolve(in->unit, &(c_name){.type = variable->type}, name, &found) ||
        found.type->state == C_OPEN)
        return failure(NULL);
    const bool is_array = variable->lengths.count + found.lengths.count > 0;
    if (found.type->kind == C_INTEGER && !is_array && !found.type->is_string)
        return add_parameter(in, name, &(c_field){.type = &whole_number});
    if (variable->rival ||
        !c_lay_out_type(&(c_builder){.unit = in->unit, .depth = in->depth + 1}, found.type, name))
        return failure(NULL);
    const bool is_text = found.type->is_text;
    return add_parameter(in, name,
                         &(c_field){.type = found.type,
                                    .terminated = is_text,
                                    .count = is_array && !is_text ? "" : NULL});
}

/* A post may name a member of an earlier member by itself, or after that member's type. */
static c_reference look_inside(c_builder *in, const c_token *name) {
    c_reference found = {0};
    EACH(c_field, field, in->type->fields) {
        if (!field->type || field->type->kind != C_STRUCT || field->count || field->endless)
            continue;
        c_field *inner = table_get(&field->type->fields_by_name, name->text);
        const bool by_type = field->type->name && c_is(field->type->name, name->text);
        if (!by_type && (!inner || inner->is_local || inner->outer_name))
            continue;
        if (found.field)
            return failure(c_new_problem(
                in->unit, name, "several members have a `%s`; say which one, as in `%s.%s`",
                name->text, field->member->token ? field->member->token->text : "", name->text));
        found = by_type ? (c_reference){field, field->id, false, NULL}
                        : (c_reference){inner, C_TEXT_OF(in->unit, "%s.%s", field->id, inner->id),
                                        false, NULL};
    }
    return found;
}

static c_reference look_outward(c_builder *in, const c_token *name) {
    const c_reference outer =
        in->outer && in->outer->type ? c_look_up(in->outer, name) : borrow(in, name);
    if (!outer.field || !in->outer || !in->outer->type)
        return outer;
    if (outer.field->is_local && outer.field->bytes.problem)
        return failure(outer.field->bytes.problem);
    return add_parameter(in, name, outer.field);
}

c_reference c_look_up(c_builder *in, const c_token *name) {
    c_field *field = in->type ? table_get(&in->type->fields_by_name, name->text) : NULL;
    const c_token *change = table_get(&in->unit->shared, name->text);
    if (field && !(field->is_local && change && in->type == in->unit->top))
        return (c_reference){field, field->id, false, NULL};
    const c_name *constant = NULL;
    for (const c_type *scope = in->scope; scope && !constant; scope = scope->scope)
        constant = table_get(&scope->constants, name->text);
    constant = constant ? constant : table_get(&in->unit->constants, name->text);
    constant = constant ? constant : table_get(&in->unit->known_constants, name->text);
    if (constant && constant->rival)
        return failure(
            c_new_problem(in->unit, name, "`%s` is defined in more than one way", name->text));
    if (constant)
        return (c_reference){
            c_bind(&(c_builder){.unit = in->unit}, name, c_constant(in->unit, constant->value)), "",
            false, NULL};
    if (!in->type)
        return failure(NULL);
    if (change)
        return failure(c_new_problem(
            in->unit, name, "the layout depends on `%s`, which line %u changes as the program runs",
            name->text, (unsigned)change->where.line));
    const c_reference inside = in->unit->is_template ? failure(NULL) : look_inside(in, name);
    const c_reference outer = inside.field || inside.problem ? inside : look_outward(in, name);
    return outer.field || outer.problem || !in->unit->is_template ? outer : look_inside(in, name);
}

static c_reference read_member(c_builder *in, c_reference found, const c_token *name) {
    const c_field *owner = found.field;
    const bool single = found.is_item || !(owner->count || owner->endless);
    c_field *field =
        owner->type && single ? table_get(&owner->type->fields_by_name, name->text) : NULL;
    if (!field || (field->is_local && !field->bytes.constant))
        return failure(c_new_problem(in->unit, name,
                                     field ? "`%s` is a variable of another struct"
                                           : "there is no member `%s`",
                                     name->text));
    if (field->earlier)
        return failure(
            c_new_problem(in->unit, name, "its struct declares `%s` more than once", name->text));
    return (c_reference){
        field, C_TEXT_OF(in->unit, "%s.%s", found.text, field->id ? field->id : ""), false, NULL};
}

static c_reference read_item(c_builder *in, c_reference found, const c_token *bracket) {
    const c_value index = c_as_whole(in->unit, c_read_at(in, bracket->next));
    const c_field *list = found.field;
    const bool listed = !found.is_item && (list->count || list->endless) && !list->dimensions;
    if (index.problem)
        return failure(index.problem);
    if (!listed && (list->type || list->dimensions))
        return failure(c_new_problem(
            in->unit, bracket,
            "only an array of one dimension, and not of characters, can have a subscript here"));
    c_field *item =
        listed ? found.field
               : c_bind(&(c_builder){.unit = in->unit}, bracket,
                        (c_value){.text = C_TEXT_OF(in->unit, "%s[%s]", found.text, index.text)});
    return (c_reference){item, C_TEXT_OF(in->unit, "%s[%s]", found.text, index.text), listed, NULL};
}

c_reference c_read_reference(c_builder *in, const c_token **cursor) {
    const c_token *name = *cursor;
    /* Names are looked for in the outer structs anyway. */
    if (c_is(name, "parentof") && c_is(c_after_group(name->next), "."))
        name = c_after_group(name->next)->next;
    else if (c_is(name, "this") && c_is_among(name->next, " . -> "))
        name = name->next->next;
    c_reference found = c_look_up(in, name);
    if (!found.field && !found.problem)
        found.problem =
            c_new_problem(in->unit, name,
                          in->type ? "`%s` is neither a known constant nor an earlier member"
                                   : "`%s` is not a known constant",
                          name->text);
    const c_token *token = name->next;
    while (c_is_among(token, " . -> [ ")) {
        const bool subscript = c_is(token, "[");
        if (found.field)
            found = subscript ? read_item(in, found, token) : read_member(in, found, token->next);
        token = subscript ? c_after_group(token) : token->next->next;
    }
    *cursor = token;
    return found;
}

static c_value value_of_one(c_builder *in, c_reference found, const c_token *place) {
    c_field *field = found.field;
    const c_type *type = field->type;
    if (field->is_local)
        return field->bytes;
    if (!type || type->kind == C_FLOAT || type->kind == C_STRUCT ||
        (!found.is_item && (field->count || field->endless)))
        return c_unknown(c_new_problem(
            in->unit, place, "`%s` is not an integer, so it cannot be a length", place->text));
    if (field->size || field->terminated || field->fills)
        return (c_value){.kind = C_TEXT, .text = found.text};
    field->is_length = true;
    if (type->kind == C_ENUM)
        return (c_value){.text = C_TEXT_OF(in->unit, "%s.to_i", found.text),
                         .labels = type,
                         .labelled = found.text};
    return (c_value){.kind = field->bits == 1 ? C_TRUTH : C_WHOLE, .text = found.text};
}

/* A name that several branches declare means the latest member that is there. */
c_value c_value_of(c_builder *in, c_reference found, const c_token *place) {
    if (found.problem)
        return c_unknown(found.problem);
    const c_field *field = found.field;
    const c_value value = value_of_one(in, found, place);
    if (!field->earlier || !field->condition || found.text != field->id ||
        (in->guard.text && strcmp(in->guard.text, field->condition) == 0))
        return value;
    c_field *earlier = (c_field *)field->earlier;
    return c_choose(in->unit, (c_value){C_TRUTH, .compound = true, .text = field->condition}, value,
                    c_value_of(in, (c_reference){earlier, earlier->id, false, NULL}, place));
}

c_value c_bookmark(c_builder *in, size_t index) {
    if (index == 0 && in->type == in->unit->top)
        return c_constant(in->unit, 0);
    EACH(const c_field, known, in->bookmarks)
        if (known->index == index)
            return (c_value){.text = known->remembers};
    c_field *added = POOL_NEW(in->unit->memory, c_field);
    added->index = index;
    added->remembers = c_identifier(in->unit->memory, &in->ids, index == 0 ? "start" : "position");
    PUSH(in->unit->memory, in->bookmarks, added);
    return (c_value){.text = added->remembers};
}

c_value c_tell(c_builder *in) {
    c_end_bit_fields(in);
    return in->place.is_away ? in->place.away : c_bookmark(in, in->seq_count);
}

static bool is_in_id(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *find_word(const char *text, const char *id) {
    for (const char *at = text; at && (at = strstr(at, id)); at++)
        if ((at == text || (!is_in_id(at[-1]) && at[-1] != '.' && at[-1] != ':')) &&
            !is_in_id(at[strlen(id)]))
            return at;
    return NULL;
}

bool c_mentions(const char *text, const char *id) {
    return find_word(text, id) != NULL;
}

static bool is_used(const c_type *type, const char *id) {
    EACH(const c_field, field, type->fields) {
        const char *const texts[] = {field->size, field->count, field->arguments, field->condition,
                                     field->position};
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            if (c_mentions(texts[i], id))
                return true;
    }
    return false;
}

static const char *here_for(const c_unit *unit, const char *text, const char *id) {
    for (const char *at; (at = find_word(text, id));)
        text = C_TEXT_OF(unit, "%.*s_io.pos%s", (int)(at - text), text, at + strlen(id));
    return text;
}

/* The field at a bookmark can say `_io.pos`. For others, a field of no bytes keeps that value. */
static void settle_bookmark(c_builder *out, c_field *bookmark) {
    c_type *type = out->type;
    size_t at = 0;
    while (at < type->fields.count &&
           (type->fields.items[at]->position || type->fields.items[at]->index < bookmark->index))
        at++;
    c_field *next = at < type->fields.count ? type->fields.items[at] : NULL;
    if (next && !next->remembers) {
        next->count = here_for(out->unit, next->count, bookmark->remembers);
        next->condition = here_for(out->unit, next->condition, bookmark->remembers);
        if (!next->count && !next->endless)
            next->size = here_for(out->unit, next->size, bookmark->remembers);
    }
    if (!is_used(type, bookmark->remembers))
        return;
    bookmark->id = c_identifier(out->unit->memory, &out->ids,
                                C_TEXT_OF(out->unit, "keep_%s", bookmark->remembers));
    bookmark->size = "0";
    bookmark->condition = C_TEXT_OF(out->unit, "%s < 0", bookmark->remembers);
    PUSH(out->unit->memory, type->fields, bookmark);
    memmove(type->fields.items + at + 1, type->fields.items + at,
            (type->fields.count - 1 - at) * sizeof(void *));
    type->fields.items[at] = bookmark;
}

void c_keep_used(c_builder *out) {
    c_type *type = out->type;
    EACH(c_field, bookmark, out->bookmarks)
        settle_bookmark(out, bookmark);
    size_t kept = 0;
    EACH(c_field, parameter, type->parameters)
        if (!parameter->outer_name || is_used(type, parameter->id))
            type->parameters.items[kept++] = parameter;
    type->parameters.count = kept;
}
