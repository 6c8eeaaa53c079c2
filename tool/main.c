/* The bytewright command: picks a subcommand and runs it. */
#include "arguments.h"
#include "files.h"
#include "formats/folders.h"
#include "greeting.h"
#include "registry.h"
#include "saving.h"
#include "text_kind.h"

#include <stdlib.h>
#include <string.h>

static outcome print_help(void) {
    puts("usage: bytewright COMMAND [OPTION]... [ARGUMENT]...\n\n"
         "Shows, checks and edits the binary files that a schema describes.\n\n"
         "Commands:");
    for (const command *const *each = all_commands; *each; each++)
        printf("  %-8s  %s\n", (*each)->name, (*each)->summary);
    print_common_options();
    puts("\n`bytewright COMMAND --help` describes one command, and `bytewright --version` gives "
         "the\n"
         "version. `-` is standard input or output. The exit status is 0 for success; 1 for bad\n"
         "data, a difference or a conflict; and 2 for a wrong call.");
    return OUTCOME_OK;
}

static outcome find_command(invocation *call, const char *name) {
    bw_suggestion nearest = {.name = bw_str_from(name)};
    for (const command *const *each = all_commands; *each; each++) {
        if (strcmp((*each)->name, name) == 0) {
            call->command = *each;
            return OUTCOME_OK;
        }
        bw_suggest(&nearest, (*each)->name);
    }
    if (name[0] == '-')
        return fail_usage(call, "the command has to come before `%s`", name);
    return nearest.best
               ? fail_usage(call, "unknown command `%s`; did you mean `%s`?", name, nearest.best)
               : fail_usage(call, "unknown command `%s`", name);
}

static outcome run_with_output(invocation call) {
    output out = {0};
    call.out = &out;
    outcome result = call.command->edited_file ? save_claim(&call)
                                               : output_claim(&out, option_value(&call, "output"));
    if (result == OUTCOME_OK && call.schema)
        result = refuse_same_file(&call, call.schema);
    return output_close(&out, result == OUTCOME_OK ? call.command->run(&call) : result);
}

static outcome run_command(invocation *call, int count, char **words) {
    const char **room = calloc(4 * (size_t)count, sizeof *room);
    if (!room)
        return fail("out of memory");
    bool help = false;
    outcome result = parse_arguments(call, count, words, room, &help);
    if (help)
        print_command_help(call->command);
    else if (result == OUTCOME_OK)
        result = run_with_output(*call);
    if (result == OUTCOME_FAILED && has_failed_in_data())
        note_variants_of_detected();
    free(room);
    return result;
}

/* As a desktop starts the program when files are dropped on it. */
static bool names_only_files(int count, char **words) {
    for (const command *const *each = all_commands; *each; each++)
        if (strcmp((*each)->name, words[0]) == 0)
            return false;
    for (int i = 0; i < count; i++)
        if (os_examine(words[i]).kind != OS_FILE)
            return false;
    return true;
}

static outcome dispatch(invocation *call, int count, char **words) {
    if (count < 1)
        return fail_usage(call, "no command given");
    if (strcmp(words[0], "--version") == 0) {
        puts("bytewright " BW_VERSION);
        return OUTCOME_OK;
    }
    const bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
                      strcmp(words[0], "help") == 0;
    if (help && count == 1)
        return print_help();
    if (!help && names_only_files(count, words))
        return greet_files(call, words, (size_t)count);
    const outcome result = find_command(call, words[help]);
    if (result != OUTCOME_OK)
        return result;
    if (!help)
        return run_command(call, count, words);
    print_command_help(call->command);
    return OUTCOME_OK;
}

static void print_note(void *user, const char *message) {
    (void)user;
    note("note: %s", message);
}

int main(int count, char **words) {
    os_start(&count, &words);
    bw_text text = {.note = print_note};
    invocation call = {.text = &text};
    const outcome result = flush_standard_output(dispatch(&call, count - 1, words + 1));
    bw_text_free(&text);
    if (!call.command)
        os_keep_window_open();
    return (int)result;
}
