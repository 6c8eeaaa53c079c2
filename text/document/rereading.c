/* Makes up for two functions of Windows' C library. */
#include "rereading.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <windows.h>

/* ftello gives a number for a pipe too. */
off_t bw_stream_position(FILE *stream) {
    const HANDLE file = (HANDLE)_get_osfhandle(_fileno(stream));
    return GetFileType(file) == FILE_TYPE_DISK ? ftello(stream) : -1;
}

/* tmpfile wants to write to the root of the drive. */
FILE *bw_temporary_stream(void) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    errno = EACCES;
    const bool made = GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"bw", 0, name);
    return made ? _wfopen(name, L"w+bTD") : NULL;
}
#else
off_t bw_stream_position(FILE *stream) {
    return ftello(stream);
}

FILE *bw_temporary_stream(void) {
    return tmpfile();
}
#endif
