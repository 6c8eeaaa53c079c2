/* Locks and replaces files on Windows. */
#include "windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768, MAX_NAMES = 1000, MAX_TRIES = 20, PAUSE_MILLISECONDS = 50 };

typedef struct os_claim {
    wchar_t target[LONGEST_PATH], temporary[LONGEST_PATH + 64];
    bool exists, direct;
    BY_HANDLE_FILE_INFORMATION old;
    HANDLE lock;
} claim;

static const wchar_t *volatile unfinished;

void windows_abandon_output(void) {
    if (unfinished)
        DeleteFileW(unfinished);
}

static HANDLE open_target(const claim *file, DWORD access) {
    return CreateFileW(file->target, access, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Finds the one name that all paths to the file have, behind any links. */
static int resolve(claim *file, const char *path) {
    wchar_t *wide = wide_from(path);
    if (!wide)
        return ENOMEM;
    DWORD size = GetFullPathNameW(wide, LONGEST_PATH, file->target, NULL);
    free(wide);
    if (size == 0 || size >= LONGEST_PATH)
        return size ? ENAMETOOLONG : OS_BAD_NAME;
    /* NUL, CON and pipes. To look at a pipe would use it up. */
    file->direct = wcsncmp(file->target, L"\\\\.\\", 4) == 0;
    const HANDLE handle = file->direct ? INVALID_HANDLE_VALUE : open_target(file, 0);
    if (handle != INVALID_HANDLE_VALUE) {
        file->direct = GetFileType(handle) != FILE_TYPE_DISK;
        size = GetFinalPathNameByHandleW(handle, file->temporary, LONGEST_PATH, 0);
        if (!file->direct && size > 0 && size < LONGEST_PATH)
            wcscpy(file->target, file->temporary);
        CloseHandle(handle);
    }
    return 0;
}

/* A file that is open cannot always be replaced, so the lock is a mutex that is named after it.
 * Where there is none, as between users, os_commit's check has to do. */
static void lock(claim *file) {
    uint64_t hash = 0xcbf29ce484222325;
    wcscpy(file->temporary, file->target + (wcsncmp(file->target, L"\\\\?\\", 4) == 0 ? 4 : 0));
    for (const wchar_t *at = CharUpperW(file->temporary); *at; at++)
        hash = (hash ^ *at) * 0x100000001b3;
    char name[64];
    snprintf(name, sizeof name, "bytewright-%llx", (unsigned long long)hash);
    file->lock = CreateMutexA(NULL, FALSE, name);
    if (file->lock)
        WaitForSingleObject(file->lock, INFINITE);
}

int os_claim(os_output *output, const char *path) {
    *output = (os_output){.claim = calloc(1, sizeof(claim))};
    claim *file = output->claim;
    int cause = file ? resolve(file, path) : ENOMEM;
    if (cause || file->direct)
        return cause;
    lock(file);
    const HANDLE handle = open_target(file, GENERIC_WRITE);
    if (handle == INVALID_HANDLE_VALUE) {
        cause = windows_cause();
        return cause == ENOENT ? 0 : cause;
    }
    file->exists = GetFileInformationByHandle(handle, &file->old);
    CloseHandle(handle);
    if (file->old.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return EISDIR;
    return file->old.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
}

/* The old file's list of who may use it. It stays NULL where there is none, as on FAT. */
static int old_access(const claim *file, void **access) {
    DWORD size = 0;
    if (GetFileSecurityW(file->target, DACL_SECURITY_INFORMATION, NULL, 0, &size) ||
        GetLastError() != ERROR_INSUFFICIENT_BUFFER)
        return GetLastError() == ERROR_ACCESS_DENIED ? EACCES : 0;
    *access = malloc(size);
    if (!*access)
        return ENOMEM;
    return GetFileSecurityW(file->target, DACL_SECURITY_INFORMATION, *access, size, &size)
               ? 0
               : windows_cause();
}

static int create_temporary(claim *file, HANDLE *handle) {
    const DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED |
                       FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    SECURITY_ATTRIBUTES security = {sizeof security, NULL, FALSE};
    int cause = file->exists ? old_access(file, &security.lpSecurityDescriptor) : 0;
    wchar_t *name = wcsrchr(wcscpy(file->temporary, file->target), L'\\') + 1;
    for (int i = 0; i < MAX_NAMES && (i ? cause == EEXIST : !cause); i++) {
        swprintf(name, 64, L".bytewright-%lu-%d", GetCurrentProcessId(), i);
        *handle = CreateFileW(file->temporary, GENERIC_WRITE, FILE_SHARE_DELETE, &security,
                              CREATE_NEW, file->old.dwFileAttributes & kept, NULL);
        cause = *handle == INVALID_HANDLE_VALUE ? windows_cause() : 0;
    }
    free(security.lpSecurityDescriptor);
    unfinished = cause ? NULL : file->temporary;
    return cause;
}

int os_begin(os_output *output) {
    claim *file = output->claim;
    if (file->direct) {
        output->stream = _wfopen(file->target, L"wb");
        return output->stream ? 0 : errno;
    }
    HANDLE handle = INVALID_HANDLE_VALUE;
    const int cause = create_temporary(file, &handle);
    if (cause)
        return cause;
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY);
    output->stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    return output->stream ? 0 : EMFILE;
}

static bool has_changed(const claim *file) {
    const HANDLE handle = file->exists ? open_target(file, 0) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const BY_HANDLE_FILE_INFORMATION *old = &file->old;
    BY_HANDLE_FILE_INFORMATION now;
    const bool known = GetFileInformationByHandle(handle, &now);
    CloseHandle(handle);
    return known &&
           (now.nFileIndexHigh != old->nFileIndexHigh || now.nFileIndexLow != old->nFileIndexLow ||
            now.nFileSizeHigh != old->nFileSizeHigh || now.nFileSizeLow != old->nFileSizeLow ||
            CompareFileTime(&now.ftLastWriteTime, &old->ftLastWriteTime) != 0);
}

/* Virus scanners and indexers hold a new file for a moment. */
static int put_in_place(const claim *file, bool durable) {
    for (int tries = 1;; tries++) {
        if (has_changed(file))
            return OS_CHANGED;
        if (MoveFileExW(file->temporary, file->target,
                        MOVEFILE_REPLACE_EXISTING | (durable ? MOVEFILE_WRITE_THROUGH : 0)))
            return 0;
        const int cause = windows_cause();
        if (cause != OS_IN_USE && cause != EACCES)
            return cause;
        if (tries == MAX_TRIES)
            return OS_IN_USE;
        Sleep(PAUSE_MILLISECONDS);
    }
}

int os_commit(os_output *output, bool durable) {
    const claim *file = output->claim;
    FILE *stream = output->stream;
    output->stream = NULL;
    int cause = fflush(stream) != 0 || ferror(stream) ? os_stream_failure(stream) : 0;
    if (!cause && durable && !file->direct && !FlushFileBuffers(windows_handle_of(stream)))
        cause = windows_cause();
    if (fclose(stream) != 0 && !cause)
        cause = errno;
    if (cause || file->direct)
        return cause;
    cause = put_in_place(file, durable);
    if (!cause)
        unfinished = NULL;
    return cause;
}

void os_release(os_output *output) {
    claim *file = output->claim;
    if (output->stream)
        fclose(output->stream);
    if (file) {
        windows_abandon_output();
        unfinished = NULL;
        if (file->lock) {
            ReleaseMutex(file->lock);
            CloseHandle(file->lock);
        }
        free(file);
    }
    *output = (os_output){0};
}
