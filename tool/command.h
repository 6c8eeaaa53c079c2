/* How a subcommand describes itself, receives its arguments and reports failure.
 *
 * tool/commands/NAME.c defines `const command NAME_command`, and the build finds it. */
#ifndef TOOL_COMMAND_H
#define TOOL_COMMAND_H

#include <bytewright/text.h>

/* The exit status. A function that returns anything but OUTCOME_OK has already said why. */
typedef enum outcome {
    OUTCOME_OK,
    OUTCOME_FAILED, /* bad data, a difference or a conflict */
    OUTCOME_USAGE   /* a wrong call */
} outcome;

typedef struct command_option {
    const char *name;  /* the long form, without dashes; NULL ends a table */
    char letter;       /* the short form, or 0 */
    const char *value; /* as help shows it, such as "FILE"; NULL for a switch */
    const char *help;
} command_option;

#define COMMAND_MAX_OPTIONS 16
#define COMMAND_ANY_COUNT SIZE_MAX

typedef struct command command;

/* A parsed command line. Its strings live as long as the program. */
typedef struct invocation {
    const command *command;
    const char *const *arguments; /* what is left once the options are taken out */
    size_t argument_count;
    const char *const *argument_options; /* for each, the ordered option that gave it, or NULL */

    /* The options of every subcommand; NULL when not given. */
    const char *format, *schema, *encoding;
    const char *const *include_folders, *const *own_files; /* -I and --with */
    size_t include_count, own_file_count;
    bool force;
    size_t memory_limit; /* for bw_arena.limit */

    bw_text *text; /* for the text library: has --encoding, and prints its notes */

    struct output *out; /* -o, the edited file with --in-place, or else standard output */

    const char *values[COMMAND_MAX_OPTIONS]; /* use option_value */
} invocation;

struct command {
    const char *name;
    const char *usage;             /* what follows the name: "FILE [PATH]" */
    const char *summary;           /* one short line, with no full stop */
    const char *details;           /* lines for its --help, each ending in a newline; or NULL */
    const command_option *options; /* its own; may be NULL */
    size_t min_arguments, max_arguments;

    /* So many of its first options can be repeated, and their values count among the arguments. */
    size_t ordered_options;

    /* After this word, a last word that names a file is no option, whatever it starts with. */
    const char *file_follows;

    /* For a command that has SAVE_OPTIONS: the file that --in-place replaces, or NULL. */
    const char *(*edited_file)(const invocation *call);

    bool minds_checksums; /* it reports the wrong ones itself, so loading a file does not */

    outcome (*run)(const invocation *call);
};

/* The value of one of the command's own options: NULL when not given, "" for a switch. */
const char *option_value(const invocation *call, const char *name);

/* Each prints a line on standard error. Control characters in it are escaped. */

/* `bytewright: MESSAGE`. */
void note(const char *format, ...) BW_PRINTF(1, 2);

/* `bytewright: error: MESSAGE`. Returns OUTCOME_FAILED. */
outcome fail(const char *format, ...) BW_PRINTF(1, 2);

/* `NAME: error: PATH: MESSAGE`, for a library call that failed on the file NAME. Returns
 * OUTCOME_FAILED. */
outcome fail_in(const char *name, const bw_error *error);
bool has_failed_in_data(void); /* whether this or fail_in_text has been called */

/* The same with a line and a column. `advice` follows the message, and may be empty. */
outcome fail_in_text(const char *name, const bw_text_error *error, const char *advice);

/* The same for a failed read, whose error has an offset too. */
outcome fail_reading(const char *name, const bw_error *error);

/* What to add to an error's message about the option that would help; mostly "". */
const char *advice_on(const bw_error *error);

/* A failed read in words: `PATH at offset N (0xN): MESSAGE`. */
typedef struct read_failure {
    char text[sizeof(bw_error) + 64];
} read_failure;

read_failure read_failure_of(const bw_error *error);

/* `bytewright: error: MESSAGE` and a pointer to the command's help. Returns OUTCOME_USAGE. */
outcome fail_usage(const invocation *call, const char *format, ...) BW_PRINTF(2, 3);

/* The message alone, for one that has its own prefix such as `FILE:LINE:COLUMN: error: `. */
void report_line(const char *format, ...) BW_PRINTF(1, 2);

#endif
