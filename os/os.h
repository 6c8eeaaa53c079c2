/* All that the programs ask of the system beyond C11. The files os/SYSTEM*.c implement it.
 *
 * Paths are UTF-8 where the system has a say. A function that returns an int gives 0 or the cause
 * of its failure, which is an errno value or one of these. The caller frees a returned `char *`. */
#ifndef OS_OS_H
#define OS_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { OS_CHANGED = -1 /* see os_commit */, OS_IN_USE = -2, OS_BAD_NAME = -3 };

const char *os_describe(int cause);

/* Call it first. Standard streams then carry bytes unchanged, and a closed pipe (EPIPE) or a limit
 * on file sizes fails a write instead of ending the program. The arguments become UTF-8. */
void os_start(int *count, char ***words);

/* An environment variable. NULL when it is not set, or with errno at ENOMEM. */
char *os_variable(const char *name);

/* Why a write to this stream has just failed. */
int os_stream_failure(FILE *stream);

/* Paths and folders. */

/* What follows the last separator. All before it is the folder. `/` separates on every system. */
const char *os_file_name(const char *path);
bool os_is_absolute(const char *path);

/* What stands between the folders of a list such as PATH. */
char os_list_separator(void);

/* The first `size` bytes of `start`, and then `end`. NULL when there is no memory. */
char *os_join(const char *start, size_t size, const char *end);

/* The running program's file, and `name` in its folder. NULL when it is not known, or with errno at
 * ENOMEM. */
char *os_own_path(void);
char *os_beside_program(const char *name);

typedef enum os_kind { OS_MISSING, OS_FILE, OS_FOLDER, OS_DEVICE /* or a pipe */ } os_kind;

typedef struct os_facts {
    os_kind kind;
    uint64_t size;
    uint64_t volume, serial; /* together, the same for all paths to one file */
    int64_t age;             /* seconds since it was changed */
    bool is_private;         /* it is the user's, and no other can write to it */
} os_facts;

/* Follows symbolic links. */
os_facts os_examine(const char *path);

/* Makes every missing folder before the last separator. A failure shows when the path is used. */
void os_make_folders(const char *path, bool is_private);

int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/* This program's folder among the user's settings, which may not exist; or NULL. */
char *os_config_folder(void);

/* Input. */

/* Opens anything but a folder, for bytes. */
int os_open(const char *path, FILE **stream);

/* Reads a file up to one byte after `limit`. The caller frees `*text` in any case. */
int os_read_file(const char *path, size_t limit, char **text, size_t *size);

/* How far a stream on a file has got, apart from its buffer. False for a pipe or a device. */
bool os_measure(FILE *stream, uint64_t *position, uint64_t *size);

/* The first `size` bytes of a file, which outlast the stream and never keep the file from being
 * replaced. NULL when they have to be read instead. If the file shrinks while they are in use, the
 * program prints `last_words` and exits with 1. */
const void *os_map(FILE *stream, size_t size, const char *last_words);
void os_unmap(const void *data, size_t size);

/* Output that takes a file's place in one step, so that a failure or a kill leaves the old one
 * whole. Claim, begin, write, commit; and release in any case. One at a time. */
typedef struct os_output {
    FILE *stream;  /* from os_begin on */
    bool narrowed; /* the old group could not be kept, so the new file gives less access */
    struct os_claim *claim;
} os_output;

/* Refuses a file that the user may not write, and waits until no other program has a claim on it.
 * To lose no edit of another run, claim a file before reading it. */
int os_claim(os_output *output, const char *path);

/* Opens a new file, to which no one has more access than to the old one. Symbolic links are
 * followed. Devices, pipes and the program's own streams are written directly. */
int os_begin(os_output *output);

/* Closes the stream and puts the file in place; if `durable`, so that it outlasts a power cut.
 * OS_CHANGED when a program that makes no claims has changed the old file meanwhile. */
int os_commit(os_output *output, bool durable);

/* Ends the claim, and drops what was not committed. */
void os_release(os_output *output);

/* The terminal. */

bool os_is_terminal(FILE *stream);

/* Whether it is a terminal that takes ANSI escape sequences. */
bool os_shows_colour(FILE *stream);

/* Waits for a key if the window would close with the program, as after a double click. */
void os_keep_window_open(void);

/* Calls `tick` from now on, from a signal or another thread. Of these functions it may call only
 * os_measure and os_draw. */
bool os_start_ticks(unsigned per_second, void (*tick)(void));

/* Writes to the terminal on standard error, unless a pager or a foreground job has it. */
bool os_draw(const char *text, size_t size);

/* Memory that code can be written to and run in, for good; or NULL. On Windows it is within 2 GiB
 * of the program's own data. */
void *os_code_memory(size_t size);

/* The rest is for a build that runs the system's C compiler, and is not there on Windows. */

/* This program's folder among the user's caches, which may not exist; or NULL. */
char *os_cache_folder(void);
const char *os_temporary_folder(void);

/* Makes a private folder, by replacing the XXXXXX that `pattern` ends in. */
int os_make_unique_folder(char *pattern);

/* Adds bytes to a file, makes it private, and moves it so that it outlasts a power cut. */
int os_append_and_move(const char *path, const void *data, size_t size, const char *new_path);

/* Does not follow symbolic links. */
void os_remove_tree(const char *path);

/* Starts the program `words[0]` with no shell. The words end in NULL. Our standard input and output
 * may be carrying data, so it gets no input and prints on standard error. */
int os_spawn(const char *const *words, intptr_t *child);

/* Whether it succeeded. */
bool os_wait(intptr_t child);

size_t os_processors(void);

/* The system and the kind of processor, as in "Linux x86_64". */
const char *os_platform(void);

/* Loads a shared library for good, and finds a symbol. NULL, and a `reason`, on failure. */
const void *os_load(const char *library, const char *symbol, const char **reason);

#endif
