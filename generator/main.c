/* The bytewright-gen command: reads its arguments and calls the generator's library. */
#include "generator_host.h"
#include "os.h"

#include <bytewright/bytewright.h>

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char help_text[] =
    "usage: bytewright-gen [-I DIR]... [-o DIR] [--prefix P] [--depfile FILE] SCHEMA...\n"
    "       bytewright-gen --check SCHEMA...\n"
    "       bytewright-gen --expand SCHEMA\n"
    "       bytewright-gen --compare OLD NEW\n"
    "       bytewright-gen --from-c FILE [--root TYPE] [--align] [-D NAME[=VALUE]]...\n"
    "       bytewright-gen --emit markdown|html|imhex [-o DIR] SCHEMA...\n"
    "       bytewright-gen --emit runtime [-o DIR]\n"
    "\n"
    "Writes ID.h, ID.c and ID_print.c for each .ksy schema and for all that it imports.\n"
    "\n"
    "  -I DIR                 also look here for imports and for the bases of overlays\n"
    "  -o, --output DIR       write into this folder (default: the current one)\n"
    "  --prefix P             put P before the names of the files and of all that they declare\n"
    "  --trace                also write ID_trace.c, a reader that tells where each field lies\n"
    "  --depfile FILE         write Make rules that name every schema that was read\n"
    "  --depfile-target NAME  the target of those rules (default: the files written)\n"
    "  --list-files           print the path of each input and output\n"
    "  --check                report errors and write nothing\n"
    "  --expand               print an overlay as a plain schema\n"
    "  --compare              list what a new schema breaks: bytes, text or C source\n"
    "  --from-c FILE          print a schema for a C struct or a 010 Editor template\n"
    "  --root TYPE            the typedef or tag of that struct\n"
    "  --align                pad the struct as a compiler would (default: packed)\n"
    "  --endian le|be         its byte order, where the source does not say (default: le)\n"
    "  --bit-order lsb|msb    which bit of an integer its first bit field has\n"
    "  -D NAME[=VALUE]        define a macro for it\n"
    "  --emit KIND            write a reference page or an ImHex pattern instead of C\n"
    "  --emit runtime         write bytewright.c and its headers, to use in place of the library\n"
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
    MODE_RUNTIME, /* --emit runtime */
    OPTION_ROOT,
    OPTION_ALIGN,
    OPTION_ENDIAN,
    OPTION_BIT_ORDER,
    OPTION_PREFIX,
    OPTION_TRACE,
    OPTION_DEPFILE,
    OPTION_DEPFILE_TARGET,
    OPTION_LIST_FILES,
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
    {"endian", required_argument, NULL, OPTION_ENDIAN},
    {"bit-order", required_argument, NULL, OPTION_BIT_ORDER},
    {"prefix", required_argument, NULL, OPTION_PREFIX},
    {"trace", no_argument, NULL, OPTION_TRACE},
    {"depfile", required_argument, NULL, OPTION_DEPFILE},
    {"depfile-target", required_argument, NULL, OPTION_DEPFILE_TARGET},
    {"list-files", no_argument, NULL, OPTION_LIST_FILES},
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

typedef struct command_line {
    option_id mode;
    const char *mode_argument;
    const char *folder, *prefix, *depfile, *depfile_target;
    bool list_files;
    bw_gen_c_options from_c;
    bw_gen_request wanted;
    const char **schemas, **search, **defines; /* each has room for all the arguments */
    size_t schema_count, search_count;
} command_line;

/* A NULL message has been printed by getopt_long. */
static _Noreturn void wrong_call(const char *message) {
    if (message)
        (void)fprintf(stderr, "bytewright-gen: %s\n", message);
    (void)fputs("Try `bytewright-gen --help`.\n", stderr);
    exit(EXIT_USAGE);
}

/* NULL is a result that could not be made. */
static int print_result(const char *text) {
    if (!text)
        return EXIT_FAILURE;
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "bytewright-gen: error: cannot write the output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}

static bw_gen_order order_named(const char *low, const char *high, const char *otherwise) {
    if (strcmp(optarg, low) != 0 && strcmp(optarg, high) != 0)
        wrong_call(otherwise);
    return strcmp(optarg, low) == 0 ? BW_GEN_LOW_FIRST : BW_GEN_HIGH_FIRST;
}

static void take_option(command_line *call, int option) {
    switch (option) {
    case 'I': call->search[call->search_count++] = optarg; break;
    case 'o': call->folder = optarg; break;
    case 'h': exit(print_result(help_text));
    case OPTION_VERSION: exit(print_result("bytewright-gen " BW_VERSION "\n"));
    case OPTION_ROOT: call->from_c.root = optarg; break;
    case OPTION_ALIGN: call->from_c.align = true; break;
    case OPTION_ENDIAN:
        call->from_c.byte_order = order_named("le", "be", "--endian takes le or be");
        break;
    case OPTION_BIT_ORDER:
        call->from_c.bit_order = order_named("lsb", "msb", "--bit-order takes lsb or msb");
        break;
    case 'D': call->defines[call->from_c.define_count++] = optarg; break;
    case OPTION_PREFIX: call->prefix = optarg; break;
    case OPTION_TRACE: call->wanted.trace = true; break;
    case OPTION_DEPFILE: call->depfile = optarg; break;
    case OPTION_DEPFILE_TARGET: call->depfile_target = optarg; break;
    case OPTION_LIST_FILES: call->list_files = true; break;
    case '?': wrong_call(NULL);
    default:
        if (call->mode != MODE_GENERATE)
            wrong_call("give only one of --check, --expand, --compare, --from-c and --emit");
        call->mode = option == MODE_EMIT && strcmp(optarg, "runtime") == 0 ? MODE_RUNTIME
                                                                           : (option_id)option;
        call->mode_argument = optarg;
    }
}

static bw_gen_product product_named(const char *name) {
    static const char *const names[] = {
        [BW_GEN_MARKDOWN] = "markdown", [BW_GEN_HTML] = "html", [BW_GEN_IMHEX] = "imhex"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i] && strcmp(name, names[i]) == 0)
            return (bw_gen_product)i;
    wrong_call("--emit takes markdown, html, imhex or runtime");
}

static bool is_for_c(const command_line *call) {
    return call->mode == MODE_GENERATE || call->mode == MODE_CHECK;
}

static void check_request(const command_line *call) {
    const bool writes_files = call->mode == MODE_GENERATE || call->mode == MODE_EMIT;
    const bw_gen_c_options *c = &call->from_c;
    if (call->mode == MODE_FROM_C && call->schema_count)
        wrong_call("--from-c takes one file");
    if (call->mode != MODE_FROM_C &&
        (c->root || c->align || c->byte_order || c->bit_order || c->define_count))
        wrong_call("--root, --align, --endian, --bit-order and -D go with --from-c");
    if (call->prefix && !is_for_c(call) && call->mode != MODE_COMPARE)
        wrong_call("--prefix is for the C of schemas, so it goes only with --check and --compare");
    if (call->mode == MODE_RUNTIME) {
        if (call->schema_count || call->depfile || call->depfile_target)
            wrong_call("--emit runtime reads no schema; generate their C with a second call");
        return;
    }
    if (call->mode != MODE_FROM_C && !call->schema_count)
        wrong_call("no schema given");
    if (call->mode == MODE_EXPAND && call->schema_count != 1)
        wrong_call("--expand takes one schema");
    if (call->mode == MODE_COMPARE && call->schema_count != 2)
        wrong_call("--compare takes two schemas, the old and the new");
    if (!writes_files && call->mode != MODE_CHECK && *call->folder)
        wrong_call("this prints its result, so it takes no -o");
    if (!writes_files && (call->depfile || call->list_files))
        wrong_call("this writes no files, so it takes no --depfile or --list-files");
    if (call->depfile_target && !call->depfile)
        wrong_call("--depfile-target goes with --depfile");
}

static const char *input_path(const char *argument) {
    return strcmp(argument, "-") == 0 ? "/dev/stdin" : argument;
}

static void read_arguments(command_line *call, int count, char **arguments) {
    for (int option; (option = getopt_long(count, arguments, "I:o:D:h", long_options, NULL)) != -1;)
        take_option(call, option);
    for (int i = optind; i < count; i++)
        call->schemas[call->schema_count++] = input_path(arguments[i]);
    check_request(call);
    if (call->mode == MODE_EMIT)
        call->wanted.product = product_named(call->mode_argument);
}

/* Make would run a rule for ever whose target stayed older than its schemas. */
static bool is_target(const command_line *call, const bw_gen_file *file) {
    return call->depfile &&
           (!call->depfile_target || strcmp(os_file_name(call->depfile_target), file->name) == 0);
}

static bool save_files(bw_gen *gen, const bw_gen_files *files, const command_line *call) {
    if (!files)
        return false;
    const char *folder = call->folder, *slash = *os_file_name(folder) ? "/" : "";
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++) {
        if (is_target(call, file) ? !host_renew(gen, folder, file)
                                  : !host_save(gen, folder, file->name, file->text, file->size))
            return false;
        if (call->list_files)
            printf("output %s%s%s\n", folder, slash, file->name);
    }
    return print_result("") == EXIT_SUCCESS;
}

static bool write_files(bw_gen *gen, bw_gen_schemas *schemas, const command_line *call) {
    const bw_gen_files *files = bw_gen_emit(schemas, &call->wanted);
    for (size_t i = 0; files && call->list_files && i < schemas->source_count; i++)
        printf("input %s\n", schemas->sources[i].path);
    if (!save_files(gen, files, call))
        return false;
    if (!call->depfile)
        return true;
    const char *rules = bw_gen_depfile(schemas, call->depfile_target, call->folder, files);
    return rules && host_save(gen, "", call->depfile, rules, strlen(rules));
}

static bw_gen_schemas *load_checked(bw_gen *gen, const char *path) {
    bw_gen_schemas *schemas = bw_gen_load(gen, &path, 1);
    return schemas && bw_gen_check(schemas) ? schemas : NULL;
}

static int compare(bw_gen *gen, const command_line *call) {
    bw_gen_schemas *before = load_checked(gen, call->schemas[0]);
    bw_gen_schemas *after = load_checked(gen, call->schemas[1]);
    bool breaks = false;
    const char *changes = before && after ? bw_gen_compare(before, after, &breaks) : NULL;
    return print_result(changes) == EXIT_SUCCESS && !breaks ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(bw_gen *gen, const command_line *call) {
    if (call->mode == MODE_COMPARE)
        return compare(gen, call);
    if (call->mode == MODE_RUNTIME)
        return save_files(gen, bw_gen_runtime(gen), call) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (call->mode == MODE_FROM_C)
        return print_result(bw_gen_from_c(gen, input_path(call->mode_argument), &call->from_c));
    bw_gen_schemas *schemas = bw_gen_load(gen, call->schemas, call->schema_count);
    if (!schemas)
        return EXIT_FAILURE;
    if (call->mode == MODE_EXPAND)
        return print_result(bw_gen_expand(schemas));
    const bool done =
        call->mode == MODE_CHECK ? bw_gen_check(schemas) : write_files(gen, schemas, call);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments) {
    os_start(&count, &arguments);
    const char **words = calloc(3 * (size_t)count, sizeof *words);
    if (!words) {
        (void)fputs("bytewright-gen: error: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    command_line call = {.folder = "",
                         .schemas = words,
                         .search = words + count,
                         .defines = words + 2 * (size_t)count};
    call.from_c.defines = call.defines;
    read_arguments(&call, count, arguments);
    generator_host host;
    const bw_gen_options options = {.search = call.search,
                                    .search_count = call.search_count,
                                    .prefix = call.prefix,
                                    .meets_other_code = is_for_c(&call)};
    bw_gen *gen = host_open_with(&host, &options, false);
    const int status = gen ? run(gen, &call) : EXIT_FAILURE;
    host_close(&host);
    free((void *)words);
    return status;
}
