/* The passes from C text to a schema, in order. */
#include "from_c/from_c.h"

#include "from_c/declarations.h"
#include "support/inputs.h"
#include "support/suggest.h"

#include <string.h>

static void report_no_root(const c_unit *unit, location file, const char *root) {
    enum { MAX_LISTED = 12 };
    suggestion nearest = {.given = root};
    buffer names = {.memory = unit->memory};
    EACH(const char, name, unit->structs) {
        suggest_offer(&nearest, name);
        if (name_index < MAX_LISTED)
            buffer_format(&names, "%s%s", name_index > 0 ? ", " : "", name);
    }
    report_error(unit->report, file, "no struct is named `%s`%s", root,
                 suggest_text(unit->memory, &nearest));
    if (names.size > 0)
        report_note(unit->report, file, "it declares %s%s", buffer_text(&names),
                    unit->structs.count > MAX_LISTED ? " and more" : "");
}

/* A template goes by its extension, or by what only 010 Editor has. */
static bool is_template(pool *memory, const source *input) {
    const char *extension = strrchr(input->path, '.');
    if (extension && (strcmp(extension, ".bt") == 0 || strcmp(extension, ".BT") == 0))
        return true;
    const c_token *before = NULL;
    for (const c_token *token = c_scan(memory, input); token->kind != C_END; token = token->next) {
        if ((c_is(token->next, "(") &&
             c_is_among(token, " BigEndian LittleEndian FSeek FSkip FTell FEof BitfieldLeftToRight "
                               "BitfieldRightToLeft ")) ||
            (before && c_is(before, "<") && c_is(token->next, "=") &&
             c_is_among(token,
                        " format bgcolor fgcolor name comment read optimize open hidden ")) ||
            (before && c_is(before, "enum") && c_is(token, "<")))
            return true;
        before = token;
    }
    return false;
}

/* A template's own statements describe the whole file, which is named after the template. */
static const c_name *whole_template(c_unit *unit, const source *input) {
    const char *name = input->path + strlen(path_folder(unit->memory, input->path));
    c_token *token = POOL_NEW(unit->memory, c_token);
    c_name *root = POOL_NEW(unit->memory, c_name);
    *token = (c_token){
        C_WORD, pool_copy(unit->memory, name, strcspn(name, ".")), {input, 1, 1}, .next = token};
    *root = (c_name){.token = token, .type = unit->top};
    return root;
}

bool from_c(reporter *report, const bw_gen_options *files, const source *input,
            const bw_gen_c_options *options, buffer *out) {
    static const c_order orders[] = {[BW_GEN_LOW_FIRST] = C_LITTLE, [BW_GEN_HIGH_FIRST] = C_BIG};
    c_unit unit = {.memory = report->memory,
                   .report = report,
                   .files = files,
                   .options = options,
                   .order = options->byte_order ? orders[options->byte_order] : C_LITTLE,
                   .bit_order = orders[options->bit_order]};
    location file = {.file = input};
    if (memchr(input->text, 0, input->size)) {
        report_error(report, file, "this is UTF-16 or binary data; save it as UTF-8 text");
        return false;
    }
    unit.is_template = is_template(unit.memory, input);
    c_declare_known(&unit);
    c_unit lenient = {.memory = unit.memory,
                      .report = report,
                      .files = files,
                      .options = options,
                      .is_template = unit.is_template,
                      .is_lenient = true};
    c_parse(&unit, c_preprocess(&unit, input));
    lenient.known_constants = unit.known_constants;
    c_parse(&lenient, c_preprocess(&lenient, input));
    unit.lenient = &lenient;

    const char *root = options->root;
    if (!root && !unit.top) {
        report_error(report, file, "name the struct that describes the whole file with --root");
        return false;
    }
    if (root && strncmp(root, "struct ", strlen("struct ")) == 0)
        root += strlen("struct ");
    const c_name *name = root ? table_get(&unit.typedefs, root) : whole_template(&unit, input);
    name = name ? name : table_get(&unit.tags, root);
    name = name ? name : table_get(&lenient.typedefs, root);
    if (!name && !(name = table_get(&lenient.tags, root))) {
        report_no_root(&unit, file, root);
        return false;
    }
    return c_lay_out(&unit, name) && c_print(&unit, out);
}
