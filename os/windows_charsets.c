/* Converts text through UTF-16 with the system's code pages. A libiconv DLL would not do: it may
 * have another C library, and so another errno. */
#include "windows/iconv.h"
#include "windows/wide.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Windows has numbers for these, but converts only the last. */
enum { UTF16LE = 1200, UTF16BE = 1201, UTF32LE = 12000, UTF32BE = 12001, ASCII = 20127 };
enum { SHIFT_JIS = 932, FIRST_ISO = 28590, ISO_2022_JP = 50220, GB18030 = 54936, LONGEST_CODE = 4 };

struct windows_converter {
    UINT to, from;
};

static const struct {
    const char *name;
    UINT page;
} pages[] = {{"UTF8", CP_UTF8},    {"UTF16LE", UTF16LE},
             {"UTF16BE", UTF16BE}, {"UTF32LE", UTF32LE},
             {"UTF32BE", UTF32BE}, {"ASCII", ASCII},
             {"USASCII", ASCII},   {"LATIN1", 28591},
             {"LATIN2", 28592},    {"ISO885911", 874},
             {"TIS620", 874},      {"SHIFTJIS", SHIFT_JIS},
             {"SJIS", SHIFT_JIS},  {"WINDOWS31J", SHIFT_JIS},
             {"EUCJP", 20932},     {"GB2312", 936},
             {"GBK", 936},         {"GB18030", GB18030},
             {"EUCKR", 949},       {"UHC", 949},
             {"JOHAB", 1361},      {"BIG5", 950},
             {"KOI8R", 20866},     {"KOI8U", 21866},
             {"MACINTOSH", 10000}, {"ISO2022JP", ISO_2022_JP}};

/* 0 for an unknown name. */
static UINT page_named(const char *name) {
    static const char *const prefixes[] = {"ISO8859", "CP", "WINDOWS", "IBM", "MS"};
    char plain[32] = "";
    for (size_t size = 0; *name && size < sizeof plain - 1; name++)
        if (*name != '-' && *name != '_')
            plain[size++] = (char)toupper((unsigned char)*name);
    UINT page = 0;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        const char *digits = plain + strlen(prefixes[i]);
        if (strncmp(plain, prefixes[i], strlen(prefixes[i])) == 0 && strlen(digits) <= 5 &&
            !digits[strspn(digits, "0123456789")])
            page = (UINT)atoi(digits) + (i == 0 ? FIRST_ISO : 0);
    }
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        if (strcmp(plain, pages[i].name) == 0)
            page = pages[i].page;
    const bool is_ours = page == UTF16LE || page == UTF16BE || page == UTF32LE || page == UTF32BE;
    /* The first few numbers stand for the user's own code pages. */
    return is_ours || (page > CP_THREAD_ACP && IsValidCodePage(page)) ? page : 0;
}

/* Windows gives the unassigned codes of its own pages control or private characters. Taken as
 * text, they would make exports that other systems refuse. */
static bool is_unassigned(UINT page, wchar_t code) {
    if (page == ASCII)
        return code >= 0x80;
    if (page < 874 || page > 1258 || page == UTF16LE || page == UTF16BE)
        return false;
    return (code >= 0x80 && code < 0xa0) ||
           (code >= (page == SHIFT_JIS ? 0xf000 : 0xe000) && code < 0xf900);
}

static int unit_size(UINT page) {
    return page == UTF16LE || page == UTF16BE ? 2 : page == UTF32LE || page == UTF32BE ? 4 : 0;
}

static int units_to_wide(UINT page, const uint8_t *text, int size, wchar_t *wide) {
    const int step = unit_size(page);
    int count = 0;
    for (int at = 0; at + step <= size; at += step) {
        uint32_t code = 0;
        for (int i = 0; i < step; i++)
            code = code << 8 | text[at + (page % 2 ? i : step - 1 - i)];
        if (code > 0x10ffff || (step == 4 && code >= 0xd800 && code < 0xe000))
            return -1;
        if (code > 0xffff)
            wide[count++] = (wchar_t)(0xd800 + ((code - 0x10000) >> 10));
        wide[count++] = (wchar_t)(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    }
    return size % step ? -1 : count;
}

static int wide_to_units(UINT page, const wchar_t *wide, int count, char *text) {
    const int step = unit_size(page);
    int size = 0;
    for (int at = 0; at < count; at++, size += step) {
        uint32_t code = wide[at];
        if (step == 4 && IS_HIGH_SURROGATE(code))
            code = 0x10000 + ((code & 0x3ff) << 10) + (wide[++at] & 0x3ff);
        for (int i = 0; i < step; i++)
            text[size + (page % 2 ? step - 1 - i : i)] = (char)(code >> 8 * i);
    }
    return size;
}

/* These two give the size of their result, or -1. */

static int to_wide(UINT page, const char *text, int size, wchar_t *wide) {
    if (unit_size(page))
        return units_to_wide(page, (const uint8_t *)text, size, wide);
    const DWORD flags = page == ISO_2022_JP ? 0 : MB_ERR_INVALID_CHARS;
    const int count =
        MultiByteToWideChar(page == ASCII ? CP_UTF8 : page, flags, text, size, wide, size);
    return count > 0 ? count : -1;
}

static int from_wide(UINT page, const wchar_t *wide, int count, char *text, int room) {
    if (unit_size(page))
        return wide_to_units(page, wide, count, text);
    const bool has_all = page == CP_UTF8 || page == GB18030;
    const DWORD flags = has_all ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS;
    BOOL lost = FALSE;
    const int size = WideCharToMultiByte(page, page == ISO_2022_JP ? 0 : flags, wide, count, text,
                                         room, NULL, has_all || page == ISO_2022_JP ? NULL : &lost);
    return size > 0 && !lost ? size : -1;
}

typedef struct workspace {
    wchar_t *wide;
    char *text;
    int room;
} workspace;

static int convert(iconv_t converter, const char *input, int size, const workspace *space) {
    const int count = to_wide(converter->from, input, size, space->wide);
    for (int i = 0; i < count; i++)
        if (is_unassigned(converter->from, space->wide[i]) ||
            is_unassigned(converter->to, space->wide[i]))
            return -1;
    return count < 0 ? -1 : from_wide(converter->to, space->wide, count, space->text, space->room);
}

static int place_of_fault(iconv_t converter, const char *input, int size, const workspace *space) {
    int good = 0;
    for (int tried = 1; tried <= LONGEST_CODE && good + tried <= size; tried++)
        if (convert(converter, input + good, tried, space) >= 0) {
            good += tried;
            tried = 0;
        }
    return good;
}

size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left) {
    enum { GROWTH = 6, CLOSING = 8 }; /* escape sequences included */
    if (!in || *in_left == 0)
        return 0;
    const int size = *in_left < (INT_MAX - CLOSING) / GROWTH ? (int)*in_left : 0;
    const int room = size * GROWTH + CLOSING;
    const workspace space = {malloc((size_t)size * sizeof(wchar_t) + 1), malloc((size_t)room),
                             room};
    int cause = size && space.wide && space.text ? 0 : ENOMEM;
    const int made = cause ? 0 : convert(converter, *in, size, &space);
    size_t taken = 0;
    if (made < 0) {
        cause = EILSEQ;
        taken = (size_t)place_of_fault(converter, *in, size, &space);
    } else if ((size_t)made > *out_left) {
        cause = E2BIG;
    } else if (!cause) {
        taken = (size_t)size;
        *out = (char *)memcpy(*out, space.text, (size_t)made) + made;
        *out_left -= (size_t)made;
    }
    *in += taken;
    *in_left -= taken;
    free(space.wide);
    free(space.text);
    errno = cause;
    return cause ? (size_t)-1 : 0;
}

iconv_t iconv_open(const char *to, const char *from) {
    const struct windows_converter named = {page_named(to), page_named(from)};
    iconv_t converter = named.to && named.from ? malloc(sizeof named) : NULL;
    if (converter)
        return memcpy(converter, &named, sizeof named);
    errno = named.to && named.from ? ENOMEM : EINVAL;
    return (iconv_t)-1;
}

int iconv_close(iconv_t converter) {
    free(converter);
    return 0;
}
