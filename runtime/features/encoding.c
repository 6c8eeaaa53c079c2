/* Text to and from a file's encoding, for programs. In the drop-in runtime this is part of its
 * header, so it is valid C++ too. */
#include <bytewright/encoding.h>

#ifndef BW_FREESTANDING
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* Gives a result for the caller to free, also after a failure, and the input that it took. */
static inline bw_status bw_recode(bw_str *result, bw_str input, const char *from, const char *to,
                                  size_t *taken) {
    enum { PER_BYTE = 4, FOR_MARKS = 16 }; /* UTF-32 from ASCII; a byte order mark or escapes */
    /* To iconv, no name means the locale's charset, and one with a slash may drop characters. */
    if (!*from || !*to || strchr(from, '/') || strchr(to, '/'))
        return BW_ABSENT;
    size_t left = input.data ? input.size : 0, room = left * PER_BYTE + FOR_MARKS;
    char *in = (char *)input.data;
    char *out = left < SIZE_MAX / 2 / PER_BYTE ? (char *)malloc(room) : NULL;
    result->data = out;
    if (!out)
        return BW_ERROR_MEMORY;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return errno == EINVAL ? BW_ABSENT : BW_ERROR_MEMORY;
    const bool converted = iconv(converter, &in, &left, &out, &room) != (size_t)-1 &&
                           iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    (void)iconv_close(converter);
    result->size = (size_t)(out - result->data);
    *taken = input.size - left;
    return converted ? BW_OK : BW_ERROR_TEXT;
}

/* Moves a good result into the arena, and words the failures that both directions share. */
static inline bw_status bw_keep_recoded(bw_status status, bw_str *kept, bw_str made,
                                        const char *encoding, bw_arena *arena, bw_error *error) {
    const void *copy = status == BW_OK ? bw_arena_copy(arena, made.data, made.size) : NULL;
    free((void *)made.data);
    if (copy) {
        kept->data = (const char *)copy;
        kept->size = made.size;
    }
    if (status == BW_ABSENT)
        return bw_error_set(error, BW_ERROR_TEXT, "iconv does not know the encoding %s", encoding);
    if (copy || status == BW_ERROR_TEXT)
        return status;
    return bw_error_set(error, BW_ERROR_MEMORY, "out of memory");
}

bw_status bw_to_utf8(bw_str *utf8, bw_str stored, const char *encoding, bw_arena *arena,
                     bw_error *error) {
    bw_str made = {NULL, 0};
    size_t taken = 0;
    const bw_status status = bw_recode(&made, stored, encoding, "UTF-8", &taken);
    if (status == BW_ERROR_TEXT)
        (void)bw_error_set(error, status, "byte %llu of the text is not %s",
                           (unsigned long long)taken, encoding);
    return bw_keep_recoded(status, utf8, made, encoding, arena, error);
}

/* An iconv may put a similar character, or a `?`, for one that the encoding lacks. */
bw_status bw_from_utf8(bw_str *stored, bw_str utf8, const char *encoding, bw_arena *arena,
                       bw_error *error) {
    bw_str made = {NULL, 0}, back = {NULL, 0};
    size_t taken = 0;
    bw_status status = bw_recode(&made, utf8, "UTF-8", encoding, &taken);
    if (status == BW_OK) {
        status = bw_recode(&back, made, encoding, "UTF-8", &taken);
        for (taken = 0; taken < utf8.size && taken < back.size; taken++)
            if (utf8.data[taken] != back.data[taken])
                break;
        if (status == BW_OK && (taken < utf8.size || taken < back.size))
            status = BW_ERROR_TEXT;
        free((void *)back.data);
    }
    if (status == BW_ERROR_TEXT)
        (void)bw_error_set(error, status,
                           "byte %llu of the text is not UTF-8, or %s lacks that character",
                           (unsigned long long)taken, encoding);
    return bw_keep_recoded(status, stored, made, encoding, arena, error);
}
#endif
