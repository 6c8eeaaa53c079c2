/* Paths, folders and input on Windows. */
#include "windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 32768 };

const char *os_file_name(const char *path) {
    const char *name = path + (*path && path[1] == ':' ? 2 : 0);
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

bool os_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

char os_list_separator(void) {
    return ';';
}

char *os_own_path(void) {
    static wchar_t path[LONGEST_PATH];
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? narrow_from(path) : NULL;
}

HANDLE windows_open(const char *path, DWORD access) {
    wchar_t *wide = wide_from(path);
    const HANDLE file = wide ? CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                           FILE_FLAG_BACKUP_SEMANTICS, NULL)
                             : INVALID_HANDLE_VALUE;
    const DWORD cause = wide ? GetLastError() : ERROR_OUTOFMEMORY;
    free(wide);
    SetLastError(cause);
    return file;
}

/* `age` and `is_private` are for the cache of compiled schemas, which Windows does without. */
os_facts os_examine(const char *path) {
    const HANDLE file = windows_open(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return (os_facts){.kind = OS_MISSING};
    BY_HANDLE_FILE_INFORMATION known;
    os_facts facts = {.kind = OS_DEVICE};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &known))
        facts = (os_facts){known.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
                           (uint64_t)known.nFileSizeHigh << 32 | known.nFileSizeLow,
                           known.dwVolumeSerialNumber,
                           (uint64_t)known.nFileIndexHigh << 32 | known.nFileIndexLow, .age = 0};
    CloseHandle(file);
    return facts;
}

void os_make_folders(const char *path, bool is_private) {
    (void)is_private;
    wchar_t *copy = wide_from(path);
    for (wchar_t *slash = copy; slash && (slash = wcspbrk(slash, L"/\\")); *slash++ = L'\\') {
        *slash = L'\0';
        CreateDirectoryW(copy, NULL);
    }
    free(copy);
}

int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char *pattern = os_join(path, strlen(path), "\\*");
    wchar_t *wide = pattern ? wide_from(pattern) : NULL;
    free(pattern);
    if (!wide)
        return ENOMEM;
    WIN32_FIND_DATAW item;
    const HANDLE listing = FindFirstFileW(wide, &item);
    int cause = listing == INVALID_HANDLE_VALUE ? windows_cause() : 0;
    free(wide);
    if (cause)
        return cause;
    do {
        char *name = narrow_from(item.cFileName);
        if (!name)
            cause = ENOMEM;
        else if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(user, name);
        free(name);
    } while (!cause && FindNextFileW(listing, &item));
    FindClose(listing);
    return cause;
}

char *os_config_folder(void) {
    char *base = os_variable("APPDATA");
    char *folder =
        base && os_is_absolute(base) ? os_join(base, strlen(base), "\\bytewright") : NULL;
    free(base);
    return folder;
}

/* Unlike fopen, it reads a sheet that a spreadsheet has open, and lets the file be replaced. */
int os_open(const char *path, FILE **stream) {
    *stream = NULL;
    const HANDLE file = windows_open(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE)
        return windows_cause();
    BY_HANDLE_FILE_INFORMATION known;
    if (GetFileInformationByHandle(file, &known) &&
        (known.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        CloseHandle(file);
        return EISDIR;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY);
    *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (*stream)
        return 0;
    if (descriptor < 0)
        CloseHandle(file);
    else
        _close(descriptor);
    return EMFILE;
}

bool os_measure(FILE *stream, uint64_t *position, uint64_t *size) {
    const HANDLE file = windows_handle_of(stream);
    LARGE_INTEGER offset, whole;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &whole) ||
        !SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = 0}, &offset, FILE_CURRENT))
        return false;
    *position = (uint64_t)offset.QuadPart;
    *size = (uint64_t)whole.QuadPart;
    return true;
}

/* A file that is mapped cannot be replaced, so this is a copy, made in one piece. */
const void *os_map(FILE *stream, size_t size, const char *last_words) {
    (void)last_words;
    void *data = malloc(size);
    if (data && fread(data, 1, size, stream) == size)
        return data;
    free(data);
    rewind(stream);
    return NULL;
}

void os_unmap(const void *data, size_t size) {
    (void)size;
    free((void *)data);
}
