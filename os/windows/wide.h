/* What the files for Windows share. They call only the wide functions, so that no text passes
 * through the ANSI code page. */
#ifndef OS_WINDOWS_WIDE_H
#define OS_WINDOWS_WIDE_H

#include "os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* NULL, with errno set, when there is no memory. The caller frees the result. */
wchar_t *wide_from(const char *text);
char *narrow_from(const wchar_t *text);

/* GetLastError as the cause of a failure. */
int windows_cause(void);

/* CreateFileW for a file or folder that exists, which keeps no other program from it. */
HANDLE windows_open(const char *path, DWORD access);

HANDLE windows_handle_of(FILE *stream);

/* Removes the file that is being written, if any. For another thread, as the program ends. */
void windows_abandon_output(void);

#endif
