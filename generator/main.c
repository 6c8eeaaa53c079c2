/* The bytewright-gen command: reads its arguments and calls the generator's library. */
#include "compare/compare.h"
#include "from_c/from_c.h"
#include "front/load.h"
#include "outputs.h"
#include "reference/reference.h"
#include "support/files.h"

#include <bytewright/bytewright.h>

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char help_text[] =
    "usage: bytewright-gen [-I DIR]... [-o DIR] [--trace] [--depfile FILE] SCHEMA...\n"
    "       bytewright-gen --check SCHEMA...\n"
    "       bytewright-gen --expand SCHEMA\n"
    "       bytewright-gen --compare OLD NEW\n"
    "       bytewright-gen --from-c FILE --root TYPE [--align]\n"
    "       bytewright-gen --emit markdown|html|imhex [-o DIR] SCHEMA...\n"
    "\n"
    "Writes ID.h, ID.c and ID_print.c for each .ksy schema and for all that it imports.\n"
    "\n"
    "  -I DIR                 also look here for imports and for the bases of overlays\n"
    "  -o, --output DIR       write into this folder (default: the current one)\n"
    "  --trace                also write ID_trace.c, a reader that tells where each field lies\n"
    "  --depfile FILE         write Make rules that name every schema that was read\n"
    "  --depfile-target NAME  the target of those rules (default: the files written)\n"
    "  --check                report errors and write nothing\n"
    "  --expand               print an overlay as a plain schema\n"
    "  --compare              list what a new schema breaks: bytes, text or C source\n"
    "  --from-c FILE          print a schema for the C struct that --root names\n"
    "  --root TYPE            the typedef or tag of that struct\n"
    "  --align                pad the struct as a compiler would (default: packed)\n"
    "  --emit KIND            write a reference page or an ImHex pattern instead of C\n"
    "  -h, --help             show this text\n"
    "  --version              show the version\n"
    "\n"
    "Exit status: 0 for success, 1 for an error or a breaking change, 2 for a wrong call.\n";

/* The modes come first; each is chosen by the long option with that value. */
typedef enum option_id {
    MODE_GENERATE,
    MODE_CHECK,
    MODE_EXPAND,
    MODE_COMPARE,
    MODE_FROM_C,
    MODE_EMIT,
    OPTION_ROOT,
    OPTION_ALIGN,
    OPTION_TRACE,
    OPTION_DEPFILE,
    OPTION_DEPFILE_TARGET,
    OPTION_VERSION
} option_id;

static const struct option long_options[] = {
    {"check", no_argument, NULL, MODE_CHECK},
    {"expand", no_argument, NULL, MODE_EXPAND},
    {"compare", no_argument, NULL, MODE_COMPARE},
    {"from-c", required_argument, NULL, MODE_FROM_C},
    {"emit", required_argument, NULL, MODE_EMIT},
    {"root", required_argument, NULL, OPTION_ROOT},
    {"align", no_argument, NULL, OPTION_ALIGN},
    {"trace", no_argument, NULL, OPTION_TRACE},
    {"depfile", required_argument, NULL, OPTION_DEPFILE},
    {"depfile-target", required_argument, NULL, OPTION_DEPFILE_TARGET},
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

typedef struct request {
    option_id mode;
    const char *mode_argument;
    const char *folder, *depfile, *depfile_target, *root;
    bool trace, align;
    path_list schemas, search;
} request;

static void out_of_memory(pool *memory) {
    (void)memory;
    (void)fputs("bytewright-gen: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

/* A NULL message has been printed by getopt_long. */
static _Noreturn void wrong_call(const char *message) {
    if (message)
        (void)fprintf(stderr, "bytewright-gen: %s\n", message);
    (void)fputs("Try `bytewright-gen --help`.\n", stderr);
    exit(EXIT_USAGE);
}

static int print_result(const char *text) {
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "bytewright-gen: error: cannot write the output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}

static void take_option(pool *memory, request *call, int option) {
    switch (option) {
    case 'I': PUSH(memory, call->search, optarg); break;
    case 'o': call->folder = optarg; break;
    case 'h': exit(print_result(help_text));
    case OPTION_VERSION: exit(print_result("bytewright-gen " BW_VERSION "\n"));
    case OPTION_ROOT: call->root = optarg; break;
    case OPTION_ALIGN: call->align = true; break;
    case OPTION_TRACE: call->trace = true; break;
    case OPTION_DEPFILE: call->depfile = optarg; break;
    case OPTION_DEPFILE_TARGET: call->depfile_target = optarg; break;
    case '?': wrong_call(NULL);
    default:
        if (call->mode != MODE_GENERATE)
            wrong_call("give only one of --check, --expand, --compare, --from-c and --emit");
        call->mode = (option_id)option;
        call->mode_argument = optarg;
    }
}

static void check_request(const request *call) {
    const bool writes_files = call->mode == MODE_GENERATE || call->mode == MODE_EMIT;
    if (call->mode == MODE_FROM_C && (!call->root || call->schemas.count))
        wrong_call("--from-c takes one file, and --root TYPE");
    if (call->mode != MODE_FROM_C && (call->root || call->align))
        wrong_call("--root and --align go with --from-c");
    if (call->mode != MODE_FROM_C && !call->schemas.count)
        wrong_call("no schema given");
    if (call->mode == MODE_EXPAND && call->schemas.count != 1)
        wrong_call("--expand takes one schema");
    if (call->mode == MODE_COMPARE && call->schemas.count != 2)
        wrong_call("--compare takes two schemas, the old and the new");
    if (!writes_files && call->mode != MODE_CHECK && *call->folder)
        wrong_call("this prints its result, so it takes no -o");
    if (!writes_files && call->depfile)
        wrong_call("this writes no files, so it takes no --depfile");
    if (call->depfile_target && !call->depfile)
        wrong_call("--depfile-target goes with --depfile");
}

static const char *input_path(const char *argument) {
    return strcmp(argument, "-") == 0 ? "/dev/stdin" : argument;
}

static request read_arguments(pool *memory, int count, char **arguments) {
    request call = {.folder = ""};
    for (int option; (option = getopt_long(count, arguments, "I:o:h", long_options, NULL)) != -1;)
        take_option(memory, &call, option);
    for (int i = optind; i < count; i++)
        PUSH(memory, call.schemas, input_path(arguments[i]));
    check_request(&call);
    add_default_search_path(memory, &call.search);
    return call;
}

/* Ninja takes the first target for the rule's output, so that is the first schema's ID.c. */
static path_list depfile_targets(const program *all, const request *call,
                                 const output_files *files) {
    path_list targets = {0};
    if (call->depfile_target) {
        PUSH(all->memory, targets, call->depfile_target);
        return targets;
    }
    const char *leading = pool_format(all->memory, "%s.c", all->requested.items[0]->id);
    EACH(const output_file, file, *files) {
        const char *path = path_join(all->memory, call->folder, file->name);
        PUSH(all->memory, targets, path);
        if (strcmp(file->name, leading) == 0) {
            targets.items[file_index] = targets.items[0];
            targets.items[0] = path;
        }
    }
    return targets;
}

static int write_files(program *all, const request *call, const output_files *files) {
    if (all->report->error_count || !write_outputs(all->report, call->folder, files))
        return EXIT_FAILURE;
    if (!call->depfile)
        return EXIT_SUCCESS;
    const path_list targets = depfile_targets(all, call, files);
    return write_depfile(all, call->depfile, &targets) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool load_and_plan(program *all, const request *call) {
    return load_program(all, &call->schemas, &call->search) && plan_program(all);
}

static int generate(program *all, const request *call) {
    output_files files = {0};
    if (!load_and_plan(all, call))
        return EXIT_FAILURE;
    EACH(const schema, unit, all->schemas)
        emit_schema(all, unit, call->trace, &files);
    return write_files(all, call, &files);
}

static int emit_reference(program *all, const request *call) {
    output_file (*make)(program *, const schema *) = NULL;
    if (strcmp(call->mode_argument, "markdown") == 0)
        make = reference_markdown;
    else if (strcmp(call->mode_argument, "html") == 0)
        make = reference_html;
    else if (strcmp(call->mode_argument, "imhex") == 0)
        make = reference_imhex;
    else
        wrong_call("--emit takes markdown, html or imhex");
    output_files files = {0};
    if (!load_and_plan(all, call))
        return EXIT_FAILURE;
    EACH(const schema, unit, all->requested) {
        output_file *file = POOL_NEW(all->memory, output_file);
        *file = make(all, unit);
        PUSH(all->memory, files, file);
    }
    return write_files(all, call, &files);
}

static int convert_from_c(reporter *report, const request *call) {
    const source *input = file_read(report, input_path(call->mode_argument), (location){0});
    buffer text = {.memory = report->memory};
    if (!input || !from_c(report, input, call->root, call->align, &text))
        return EXIT_FAILURE;
    return print_result(buffer_text(&text));
}

static int compare(program *after, const request *call) {
    program before = {.memory = after->memory, .report = after->report};
    request old = *call;
    request new = *call;
    old.schemas.count = new.schemas.count = 1;
    new.schemas.items++;
    const bool old_loaded = load_and_plan(&before, &old);
    if (!load_and_plan(after, &new) || !old_loaded)
        return EXIT_FAILURE;
    buffer changes = {.memory = after->memory};
    const bool breaks = compare_programs(&before, after, &changes);
    return print_result(buffer_text(&changes)) == EXIT_SUCCESS && !breaks ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
}

static int run(program *all, const request *call) {
    switch (call->mode) {
    case MODE_CHECK: return load_and_plan(all, call) ? EXIT_SUCCESS : EXIT_FAILURE;
    case MODE_EXPAND:
        if (!load_program(all, &call->schemas, &call->search))
            return EXIT_FAILURE;
        return print_result(expand_schema(all->memory, all->requested.items[0]));
    case MODE_COMPARE: return compare(all, call);
    case MODE_FROM_C: return convert_from_c(all->report, call);
    case MODE_EMIT: return emit_reference(all, call);
    default: return generate(all, call);
    }
}

int main(int count, char **arguments) {
    pool memory = {.exhausted = out_of_memory};
    reporter report = {.memory = &memory, .stream = stderr};
    program all = {.memory = &memory, .report = &report};
    const request call = read_arguments(&memory, count, arguments);
    const int status = run(&all, &call);
    pool_free(&memory);
    return status;
}
