/* Whole files, for ID_load and ID_save. A path is as fopen takes it. */
#ifndef BYTEWRIGHT_FILE_H
#define BYTEWRIGHT_FILE_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

#if BW_HAS_SYSTEM

/* Reads a file or a pipe into the arena. */
bw_status bw_load_bytes(bw_bytes *bytes, const char *path, bw_arena *arena, bw_error *error);

/* Writes a new file beside the old one, flushes it to the disk and renames it, so `path` is always
 * one of the two, whole. On POSIX systems it follows symbolic links, gives no one more access than
 * they had, and refuses what is not an ordinary file that the user may write. */
bw_status bw_save_bytes(bw_bytes bytes, const char *path, bw_error *error);

#endif

#ifdef __cplusplus
}
#endif

#endif
