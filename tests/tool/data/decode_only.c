/* Preloaded, it makes iconv as musl's is: it reads CP949 and cannot write it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */

#include <dlfcn.h>
#include <string.h>

void *iconv_open(const char *to, const char *from);

void *iconv_open(const char *to, const char *from) {
    void *(*real)(const char *, const char *) = NULL;
    const void *address = dlsym(RTLD_NEXT, "iconv_open");
    memcpy(&real, &address, sizeof real);
    return real(strcmp(to, "CP949") == 0 ? "no such charset" : to, from);
}
