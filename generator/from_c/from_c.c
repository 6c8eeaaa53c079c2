/* The passes from C text to a schema, in order. */
#include "from_c/from_c.h"

#include "from_c/declarations.h"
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

bool from_c(reporter *report, const source *input, const char *root, bool align, buffer *out) {
    c_unit unit = {.memory = report->memory, .report = report, .align = align};
    location file = {.file = input};
    if (memchr(input->text, 0, input->size)) {
        report_error(report, file, "this is UTF-16 or binary data; save it as UTF-8 text");
        return false;
    }
    c_declare_known(&unit);
    c_parse(&unit, c_preprocess(unit.memory, c_scan(unit.memory, input)));

    if (strncmp(root, "struct ", strlen("struct ")) == 0)
        root += strlen("struct ");
    const c_name *name = table_get(&unit.typedefs, root);
    if (!name && !(name = table_get(&unit.tags, root))) {
        report_no_root(&unit, file, root);
        return false;
    }
    return c_lay_out(&unit, name) && c_print(&unit, out);
}
