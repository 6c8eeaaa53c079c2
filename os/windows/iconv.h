/* As much of iconv as the project uses, on Windows' own code pages. One side has to be UTF-8, and
 * output that does not fit is not begun. */
#ifndef OS_WINDOWS_ICONV_H
#define OS_WINDOWS_ICONV_H

#include <stddef.h>

typedef struct windows_converter *iconv_t;

#define iconv_open windows_iconv_open
#define iconv windows_iconv
#define iconv_close windows_iconv_close

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left);
int iconv_close(iconv_t converter);

#endif
