/* Text in other encodings, for expressions. Only schemas that need it link this file and iconv. */
#include <bytewright/internal/iconv.h>

#include <errno.h>
#include <iconv.h>

/* No encoding that Kaitai names gives more UTF-8 than this for a byte. */
enum { GROWTH = 4 };

bool bw_decode(bw_context *c, bw_bytes bytes, const char *encoding, bw_str *result) {
    /* To iconv, no name means the locale's charset, and one with a slash may drop characters. */
    if (!*encoding || strchr(encoding, '/'))
        return bw_fail(c, BW_ERROR_EXPRESSION, "\"%s\" is not an encoding", encoding);
    char *text = bw_alloc_items(c, (uint64_t)bytes.size + 1, GROWTH);
    if (!text)
        return false;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) /* NOLINT(performance-no-int-to-ptr): iconv's own way to fail */
        return errno == EINVAL ? bw_fail(c, BW_ERROR_EXPRESSION,
                                         "iconv does not know the encoding %s", encoding)
                               : bw_fail(c, BW_ERROR_MEMORY, "out of memory");
    char *in = (char *)bytes.data;
    char *out = text;
    size_t in_left = bytes.size;
    size_t out_left = (bytes.size + 1) * GROWTH;
    /* The second call gives any character that was held back for a combining mark. */
    const bool converted = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1 &&
                           iconv(converter, NULL, NULL, &out, &out_left) != (size_t)-1;
    (void)iconv_close(converter);
    *result = (bw_str){text, (size_t)(out - text)};
    return converted || bw_fail(c, BW_ERROR_EXPRESSION, "byte %llu of the text is not %s",
                                (unsigned long long)(bytes.size - in_left), encoding);
}
