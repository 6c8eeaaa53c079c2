/* The process and its console on Windows. */
#include "windows/wide.h"

#include <conio.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

wchar_t *wide_from(const char *text) {
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = malloc((size_t)size * sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *narrow_from(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = malloc((size_t)size);
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

int windows_cause(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return OS_IN_USE;
    case ERROR_INVALID_NAME: return OS_BAD_NAME;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

HANDLE windows_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* The C library has no errno value for a pipe whose reader has gone. */
int os_stream_failure(FILE *stream) {
    const int cause = errno ? errno : EIO;
    return GetFileType(windows_handle_of(stream)) == FILE_TYPE_PIPE ? EPIPE : cause;
}

char *os_variable(const char *name) {
    errno = 0;
    wchar_t *wide = wide_from(name);
    const wchar_t *value = wide ? _wgetenv(wide) : NULL;
    free(wide);
    return value ? narrow_from(value) : NULL;
}

/* The console outlives the program, so it gets its settings back. */
static UINT former_code_page;
static struct {
    HANDLE handle;
    DWORD mode;
} former_modes[2];

static void restore_console(void) {
    if (former_code_page)
        SetConsoleOutputCP(former_code_page);
    for (size_t i = 2; i-- > 0;)
        if (former_modes[i].handle)
            SetConsoleMode(former_modes[i].handle, former_modes[i].mode);
}

static void end_normally(void) {
    fflush(NULL);
    restore_console();
}

static BOOL WINAPI end_on_request(DWORD event) {
    (void)event;
    windows_abandon_output();
    restore_console();
    return FALSE;
}

static void prepare_console(void) {
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < 2; i++) {
        const HANDLE handle = windows_handle_of(streams[i]);
        if (!GetConsoleMode(handle, &former_modes[i].mode))
            continue;
        former_modes[i].handle = handle;
        /* Otherwise each byte is written alone, which is slow and splits characters. */
        setvbuf(streams[i], NULL, _IOFBF, 1 << 16);
        SetConsoleMode(handle, former_modes[i].mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        if (!former_code_page)
            former_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
    atexit(end_normally);
    SetConsoleCtrlHandler(end_on_request, TRUE);
}

/* Of msvcrt.dll, and in no header. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *mode);

void os_start(int *count, char ***words) {
    for (int stream = 0; stream < 3; stream++)
        (void)_setmode(stream, _O_BINARY);
    prepare_console();
    /* No shell here expands `*.bmo`. What is in quotes, or matches no file, stays as it is. */
    wchar_t **wide = NULL, **environment = NULL;
    bool whole = __wgetmainargs(count, &wide, &environment, true, &(int){0}) == 0;
    *words = whole ? calloc((size_t)*count + 1, sizeof **words) : NULL;
    whole = *words != NULL;
    for (int i = 0; whole && i < *count; i++)
        whole = ((*words)[i] = narrow_from(wide[i])) != NULL;
    if (!whole) {
        fputs("bytewright: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
}

/* _isatty would say yes to NUL. */
bool os_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(windows_handle_of(stream), &mode);
}

bool os_shows_colour(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(windows_handle_of(stream), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void os_keep_window_open(void) {
    DWORD users[2];
    if (!os_is_terminal(stdin) || !os_is_terminal(stdout) || GetConsoleProcessList(users, 2) != 1)
        return;
    fputs("\nPress a key to close this window.", stdout);
    fflush(stderr);
    fflush(stdout);
    (void)_getch();
}

static void (*ticker)(void);

static void CALLBACK on_timer(void *user, BOOLEAN fired) {
    (void)user, (void)fired;
    ticker();
}

bool os_start_ticks(unsigned per_second, void (*tick)(void)) {
    HANDLE timer = NULL;
    ticker = tick;
    return CreateTimerQueueTimer(&timer, NULL, on_timer, NULL, 1000 / per_second, 1000 / per_second,
                                 WT_EXECUTEINTIMERTHREAD);
}

bool os_draw(const char *text, size_t size) {
    DWORD written = 0;
    return os_shows_colour(stderr) &&
           WriteFile(windows_handle_of(stderr), text, (DWORD)size, &written, NULL);
}

void *os_code_memory(size_t size) {
    enum { STEP = 1 << 20, REACH = 1 << 30 };
    const uintptr_t program = (uintptr_t)GetModuleHandleW(NULL);
    void *place = NULL;
    for (uintptr_t offset = STEP; !place && offset + size < REACH; offset += STEP)
        place = VirtualAlloc((void *)(program + offset), size, MEM_RESERVE | MEM_COMMIT,
                             PAGE_EXECUTE_READWRITE);
    return place;
}
