/* Parses a subcommand's options and arguments, and prints its help from the same tables. */
#include "arguments.h"
#include "files.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT, SCHEMA, INCLUDE, WITH, ENCODING, FORCE, MAX_MEMORY, HELP, COMMON_COUNT };

static const command_option common_options[] = {
    [FORMAT] = {"format", 0, "ID", "use this format; without it, content decides"},
    [SCHEMA] = {"schema", 0, "FILE", "use this schema"},
    [INCLUDE] = {"include", 'I', "DIR", "look here too for what the schema imports or extends"},
    [WITH] = {"with", 0, "FILE.c", "compile your own `process` routines and opaque types"},
    [ENCODING] = {"encoding", 0, "NAME", "the charset of the file's strings, such as CP1251"},
    [FORCE] = {"force", 0, NULL, "use the named format even if the file does not look like it"},
    [MAX_MEMORY] = {"max-memory", 0, "SIZE", "the memory that one file may take, such as 8G"},
    [HELP] = {"help", 'h', NULL, "show this help"},
    [COMMON_COUNT] = {0}};

enum {
    MAX_OPTIONS = COMMON_COUNT + COMMAND_MAX_OPTIONS,
    PLAIN_ARGUMENT = 1, /* getopt's code for one, when the letters start with `-` */
    FIRST_LONG_CODE = 256
};

/* The common options and then the command's, in the forms that getopt_long takes. */
typedef struct option_set {
    const command_option *options[MAX_OPTIONS];
    const char *values[MAX_OPTIONS];
    size_t count;
    struct option long_forms[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} option_set;

static void add_options(option_set *set, const command_option *option) {
    for (; option && option->name && set->count < MAX_OPTIONS; option++) {
        set->long_forms[set->count] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            option->letter ? option->letter : FIRST_LONG_CODE + (int)set->count};
        set->options[set->count++] = option;
        if (option->letter) {
            char *end = strchr(set->letters, '\0');
            end[0] = option->letter;
            end[1] = option->value ? ':' : '\0';
        }
    }
}

/* `set->count` when no option has that code. */
static size_t index_of(const option_set *set, int code) {
    size_t index = 0;
    while (index < set->count && set->long_forms[index].val != code)
        index++;
    return index;
}

static outcome fail_option(const invocation *call, const option_set *set, const char *word) {
    const size_t index = index_of(set, optopt);
    if (index < set->count) {
        const command_option *option = set->options[index];
        return option->value
                   ? fail_usage(call, "--%s needs a value: %s", option->name, option->value)
                   : fail_usage(call, "--%s takes no value", option->name);
    }
    if (optopt)
        return fail_usage(call, "unknown option `-%c`", optopt);
    bw_suggestion nearest = {.name = {word + 2, strcspn(word + 2, "=")}};
    for (size_t i = 0; i < set->count; i++)
        bw_suggest(&nearest, set->options[i]->name);
    return nearest.best
               ? fail_usage(call, "unknown option `%s`; did you mean `--%s`?", word, nearest.best)
               : fail_usage(call, "unknown option `%s`", word);
}

static bool parse_size(const char *text, size_t *size) {
    static const char units[] = "KMG";
    char *end = NULL;
    const unsigned long long number = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    const unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*text) || end[unit != NULL] || number == 0 ||
        number > (SIZE_MAX / 2) >> shift)
        return false;
    *size = (size_t)number << shift;
    return true;
}

static outcome take_values(invocation *call, const option_set *set) {
    call->format = set->values[FORMAT];
    call->schema = set->values[SCHEMA];
    call->text->encoding = call->encoding = set->values[ENCODING];
    call->force = set->values[FORCE] != NULL;
    memcpy(call->values, set->values + COMMON_COUNT, sizeof call->values);

    const char *memory = set->values[MAX_MEMORY];
    if (memory && !parse_size(memory, &call->memory_limit))
        return fail_usage(call, "--max-memory takes a size such as 512M or 8G, not `%s`", memory);
    bw_error error;
    const bw_status status = bw_text_check_encoding(call->text, &error);
    if (status == BW_ERROR_TEXT)
        return fail_usage(call, "%s", error.message);
    return status == BW_OK ? OUTCOME_OK : fail("%s", error.message);
}

static outcome check_arguments(const invocation *call) {
    const command *subject = call->command;
    if (call->argument_count < subject->min_arguments)
        return fail_usage(call, "too few arguments");
    if (call->argument_count > subject->max_arguments)
        return fail_usage(call, "unexpected argument `%s`",
                          call->arguments[subject->max_arguments]);
    size_t streams = 0;
    for (size_t i = 0; i < call->argument_count; i++)
        streams += is_standard_stream(call->arguments[i]);
    return streams > 1 ? fail_usage(call, "standard input can be read only once") : OUTCOME_OK;
}

/* Git puts a file's name behind a command as it is. */
static bool ends_in_file(const command *subject, int count, char **words) {
    for (int i = 1; subject->file_follows && i < count - 1; i++)
        if (strcmp(words[i], subject->file_follows) == 0)
            return words[count - 1][0] == '-' && os_examine(words[count - 1]).kind == OS_FILE;
    return false;
}

/* musl's getopt_long would take `-` for the end of the options. */
static int next_option(int count, char **words, const option_set *set) {
    if (optind >= count || strcmp(words[optind], "-") != 0)
        return getopt_long(count, words, set->letters, set->long_forms, NULL);
    optarg = words[optind++];
    return PLAIN_ARGUMENT;
}

outcome parse_arguments(invocation *call, int count, char **words, const char **room, bool *help) {
    option_set set = {.letters = "-:"};
    add_options(&set, common_options);
    add_options(&set, call->command->options);
    const char **arguments = room, **folders = room + count, **own_files = folders + count;
    call->arguments = arguments;
    call->include_folders = folders;
    call->own_files = own_files;
    const char **given_by = own_files + count;
    call->argument_options = given_by;
    const int end = count - ends_in_file(call->command, count, words);

    for (int code; (code = next_option(end, words, &set)) != -1;) {
        const size_t index = index_of(&set, code);
        const bool ordered =
            index < set.count && index - COMMON_COUNT < call->command->ordered_options;
        given_by[call->argument_count] = ordered ? set.options[index]->name : NULL;
        if (code == PLAIN_ARGUMENT || ordered)
            arguments[call->argument_count++] = optarg;
        else if (index == set.count)
            return fail_option(call, &set, words[optind - 1]);
        else if (index == INCLUDE)
            folders[call->include_count++] = optarg;
        else if (index == WITH)
            own_files[call->own_file_count++] = optarg;
        else if (!set.options[index]->value)
            set.values[index] = "";
        else if (set.values[index])
            return fail_usage(call, "--%s is given twice", set.options[index]->name);
        else if (!*optarg)
            return fail_usage(call, "the value of --%s is empty", set.options[index]->name);
        else
            set.values[index] = optarg;
    }
    while (optind < count)
        arguments[call->argument_count++] = words[optind++];

    *help = set.values[HELP] != NULL;
    if (*help)
        return OUTCOME_OK;
    const outcome result = check_arguments(call);
    return result == OUTCOME_OK ? take_values(call, &set) : result;
}

const char *option_value(const invocation *call, const char *name) {
    const command_option *options = call->command->options;
    for (size_t i = 0; options && options[i].name; i++)
        if (strcmp(options[i].name, name) == 0)
            return call->values[i];
    return NULL;
}

static void print_options(const char *heading, const command_option *option) {
    printf("\n%s:\n", heading);
    for (; option->name; option++) {
        const char short_form[] = {'-', option->letter, ',', '\0'};
        char long_form[64];
        snprintf(long_form, sizeof long_form, "--%s %s", option->name,
                 option->value ? option->value : "");
        printf("  %-3s %-18s  %s\n", option->letter ? short_form : "", long_form, option->help);
    }
}

void print_common_options(void) {
    print_options("Options of every command", common_options);
}

void print_command_help(const command *subject) {
    printf("usage: bytewright %s %s\n\n%s.\n", subject->name, subject->usage, subject->summary);
    if (subject->details)
        printf("\n%s", subject->details);
    if (subject->options)
        print_options("Options", subject->options);
    print_common_options();
}
