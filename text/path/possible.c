/* Checks conditions against the schema. The data cannot do it: a record that lacks a field just
 * does not match, so a misspelt name beside `or` would pass in silence. */
#include "../common/lookup.h"
#include "steps.h"

#include <bytewright/show.h>

typedef struct checker {
    bw_text *text;
    bw_arena *scratch;
    bw_error *error;
} checker;

/* The resolved shapes that a path may have reached. */
typedef struct reach {
    bw_list shapes;
    bool anything; /* a value instance whose type varies */
    bw_error miss; /* why there are none */
} reach;

static const bw_shape *shape_at(const reach *set, size_t index) {
    return ((const bw_shape *const *)set->shapes.items)[index];
}

static bw_status include(const checker *check, reach *set, const bw_shape *shape) {
    set->anything |= shape->kind == BW_KIND_ANY;
    for (size_t i = 0; i < shape->case_count; i++)
        BW_PASS(include(check, set, shape->cases[i].shape));
    for (size_t i = 0; i < set->shapes.count; i++)
        if (shape_at(set, i) == shape)
            return BW_OK;
    if (shape->kind > BW_KIND_STRUCT)
        return BW_OK;
    const bw_shape **entry =
        bw_list_insert(&set->shapes, set->shapes.count, sizeof shape, check->scratch);
    if (!entry)
        return bw_out_of_memory(check->error);
    *entry = shape;
    return BW_OK;
}

static bw_status check_terms(const checker *check, bw_condition *term, const reach *items);

/* Of the reasons why a step fails, one that has a suggestion helps most. */
static void note_unknown(const bw_shape *shape, bw_str name, bw_error *miss) {
    if (shape->kind == BW_KIND_STRUCT && !strstr(miss->message, "did you mean"))
        bw_field_unknown(shape->type, name, miss);
    else if (miss->status == BW_OK)
        bw_error_set(miss, BW_ERROR_TEXT, "a single value has no field `%s`",
                     bw_excerpt_of(name).text);
}

static const bw_field *field_for(const checker *check, const bw_shape *shape, const bw_step *step) {
    return shape->kind == BW_KIND_STRUCT ? bw_field_find(check->text, shape->type, step->name)
                                         : NULL;
}

static void explain_miss(const checker *check, const bw_step *step, const reach *set,
                         bw_error *miss) {
    for (size_t i = 0; i < set->shapes.count; i++) {
        const bw_field *field = field_for(check, shape_at(set, i), step);
        if (!field)
            note_unknown(shape_at(set, i), step->name, miss);
        else
            bw_error_set(miss, BW_ERROR_TEXT,
                         field->repeat == BW_SINGLE
                             ? "`%s` is not a list, so it takes no `[...]`"
                             : "a condition compares one value, and `%s` is a list",
                         field->id);
    }
}

static bw_status advance(const checker *check, bw_step *step, reach *set) {
    reach next = {.anything = set->anything};
    const bw_field *list = NULL;
    for (size_t i = 0; i < set->shapes.count; i++) {
        const bw_field *field = field_for(check, shape_at(set, i), step);
        if (field && (field->repeat == BW_SINGLE) == (step->pick == BW_PICK_FIELD)) {
            list = field;
            BW_PASS(include(check, &next, field->shape));
        }
    }
    /* Looking for a suggestion takes long, and most cases of a switch lack any one field. */
    if (!list)
        explain_miss(check, step, set, &next.miss);
    *set = next;
    if (!list)
        return BW_OK;
    return bw_path_blame(&(bw_path){NULL, list, BW_NONE, NULL},
                         check_terms(check, step->where, set), check->error);
}

static bw_status check_comparison(const checker *check, bw_comparison *test, reach set) {
    for (bw_step *step = test->subject; step && set.shapes.count > 0; step = step->next)
        BW_PASS(advance(check, step, &set));
    if (set.anything)
        return BW_OK;
    if (set.shapes.count > 0)
        bw_error_set(&set.miss, BW_ERROR_TEXT,
                     "a condition compares one value, and this is a record");
    for (size_t i = 0; i < set.shapes.count && set.miss.status == BW_ERROR_TEXT; i++)
        if (bw_is_scalar(shape_at(&set, i)) &&
            bw_comparison_read(check->text, test, shape_at(&set, i), check->scratch, &set.miss) ==
                BW_OK)
            return BW_OK;
    if (check->error)
        *check->error = set.miss;
    return set.miss.status;
}

static bw_status check_terms(const checker *check, bw_condition *term, const reach *items) {
    for (; term; term = term->next)
        BW_PASS(term->group ? check_terms(check, term->group, items)
                            : check_comparison(check, &term->test, *items));
    return BW_OK;
}

/* The walk words what is wrong with the path outside its conditions, since it knows the place. */
bw_status bw_steps_check(bw_text *text, bw_step *steps, const bw_type *type, bw_arena *scratch,
                         bw_error *error) {
    const checker check = {text, scratch, error};
    const bw_shape root = bw_type_shape(type);
    reach set = {0};
    const bw_step *last = NULL;
    for (const bw_step *step = steps; step; step = step->next)
        last = step->where ? step : last;
    BW_PASS(last ? include(&check, &set, &root) : BW_OK);
    for (bw_step *step = steps; last && step != last->next; step = step->next)
        BW_PASS(advance(&check, step, &set));
    return BW_OK;
}
