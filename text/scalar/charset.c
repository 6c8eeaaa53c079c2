/* Converts with iconv, and trusts a result only if it converts back: charsets map several codes to
 * one character, and several characters to one code. */
#include "charset.h"

#include "../common/workspace.h"

#include <bytewright/show.h>

#include <errno.h>
#include <iconv.h>

typedef enum direction { TO_UTF8, FROM_UTF8 } direction;

/* In ISO-2022-JP, the seven-bit bytes after it are not ASCII. */
enum { ESCAPE = 0x1b };

typedef struct bw_converter {
    struct bw_converter *next;
    const char *name;
    iconv_t handles[2]; /* by direction */
    size_t opened; /* 0 when iconv does not know the name; 1 when it only decodes, as musl may */
    bool is_utf8;
    bool keeps_ascii;
    bool is_shift_jis; /* which stands for CP932, as in browsers and on Windows */
} bw_converter;

void bw_converters_close(bw_converter *converters) {
    for (; converters; converters = converters->next)
        for (size_t i = 0; i < converters->opened; i++)
            (void)iconv_close(converters->handles[i]);
}

static size_t ascii_prefix(bw_str text) {
    size_t size = 0;
    while (size < text.size && (uint8_t)text.data[size] < 0x80)
        size++;
    return size;
}

static size_t utf8_prefix(bw_str text) {
    size_t size = ascii_prefix(text);
    uint32_t character;
    for (size_t length = 1; size < text.size && length > 0; size += length)
        length = bw_utf8_next(text.data + size, text.size - size, &character);
    return size;
}

static size_t common_prefix(bw_str left, bw_str right) {
    size_t size = 0;
    while (size < left.size && size < right.size && left.data[size] == right.data[size])
        size++;
    return size;
}

/* Returns BW_ABSENT for input that does not convert, with `*taken` at the fault. */
static bw_status convert(const bw_converter *converter, direction way, bw_str input,
                         bw_scratch *scratch, bw_str *output, size_t *taken) {
    *output = input;
    *taken = input.size;
    if (converter->is_utf8 || (converter->keeps_ascii && ascii_prefix(input) == input.size &&
                               (way == FROM_UTF8 || !memchr(input.data, ESCAPE, input.size))))
        return BW_OK;
    if (way >= converter->opened) {
        *taken = ascii_prefix(input);
        return BW_ABSENT;
    }
    iconv_t handle = converter->handles[way];
    for (size_t room = 2 * input.size + 16;; room = 2 * scratch->capacity) {
        if (!bw_scratch_reserve(scratch, room))
            return BW_ERROR_MEMORY;
        char *in = (char *)input.data, *out = scratch->data;
        size_t in_left = input.size, out_left = scratch->capacity;
        (void)iconv(handle, NULL, NULL, NULL, NULL);
        const bool done = iconv(handle, &in, &in_left, &out, &out_left) != (size_t)-1 &&
                          iconv(handle, NULL, NULL, &out, &out_left) != (size_t)-1;
        *output = (bw_str){scratch->data, scratch->capacity - out_left};
        *taken = input.size - in_left;
        if (done || errno != E2BIG)
            return done ? BW_OK : BW_ABSENT;
    }
}

/* As convert, for input that must come back unchanged. */
static bw_status convert_exactly(bw_text_cache *cache, const bw_converter *converter, direction way,
                                 bw_str input, bw_str *output, size_t *taken) {
    bw_str back;
    bw_status status = convert(converter, way, input, &cache->converted, output, taken);
    if (status != BW_OK || output->data == input.data)
        return status;
    status = convert(converter, way == TO_UTF8 ? FROM_UTF8 : TO_UTF8, *output,
                     &cache->converted_back, &back, taken);
    if (status == BW_ERROR_MEMORY)
        return status;
    *taken = common_prefix(input, back);
    return status == BW_OK && *taken == input.size && back.size == input.size ? BW_OK : BW_ABSENT;
}

static bool names_shift_jis(const char *name) {
    char letters[sizeof "shiftjis" + 1] = "";
    for (size_t size = 0; *name && size < sizeof letters - 1; name++)
        if (*name != '-' && *name != '_')
            letters[size++] = (char)(*name | ' ');
    return strcmp(letters, "shiftjis") == 0 || strcmp(letters, "sjis") == 0;
}

static bw_status open_converter(bw_text_cache *cache, bw_converter *converter) {
    converter->is_shift_jis = names_shift_jis(converter->name);
    const char *name = converter->is_shift_jis ? "CP932" : converter->name;
    converter->is_utf8 = strcmp(name, "UTF-8") == 0;
    /* To iconv, no name means the locale's charset, and a slash starts options that lose text. */
    if (converter->is_utf8 || *name == '\0' || strchr(name, '/'))
        return BW_OK;
    for (; converter->opened < 2; converter->opened++) {
        iconv_t handle =
            converter->opened == TO_UTF8 ? iconv_open("UTF-8", name) : iconv_open(name, "UTF-8");
        if ((intptr_t)handle == -1 && (errno != EINVAL || converter->opened == TO_UTF8))
            return errno == EINVAL ? BW_OK : BW_ERROR_MEMORY;
        if ((intptr_t)handle == -1)
            break;
        converter->handles[converter->opened] = handle;
    }
    char codes[128];
    for (size_t i = 0; i < sizeof codes; i++)
        codes[i] = (char)i;
    const bw_str ascii = {codes, sizeof codes};
    bw_str result;
    size_t taken;
    const bw_status status =
        converter->opened > FROM_UTF8
            ? convert_exactly(cache, converter, TO_UTF8, ascii, &result, &taken)
            : convert(converter, TO_UTF8, ascii, &cache->converted, &result, &taken);
    converter->keeps_ascii =
        status == BW_OK && result.size == ascii.size && common_prefix(ascii, result) == ascii.size;
    return status == BW_ABSENT ? BW_OK : status;
}

/* NULL when there is no memory. */
static const bw_converter *converter_for(bw_text *text, const char *encoding) {
    const char *name = text->encoding ? text->encoding : encoding ? encoding : "UTF-8";
    bw_text_cache *cache = bw_cache_of(text);
    if (!cache)
        return NULL;
    for (const bw_converter *known = cache->converters; known; known = known->next)
        if (strcmp(known->name, name) == 0)
            return known;
    bw_converter *converter = bw_arena_alloc(&cache->arena, sizeof *converter);
    if (!converter)
        return NULL;
    converter->name = bw_arena_copy(&cache->arena, name, strlen(name));
    if (!converter->name || open_converter(cache, converter) != BW_OK) {
        bw_converters_close(converter);
        return NULL;
    }
    converter->next = cache->converters;
    cache->converters = converter;
    return converter;
}

static bool is_known(const bw_converter *converter) {
    return converter->is_utf8 || converter->opened > 0;
}

static bw_status refuse_charset(const bw_converter *converter, bw_error *error) {
    return bw_error_set(error, BW_ERROR_TEXT, "unknown encoding `%s`; `iconv -l` lists the names",
                        bw_excerpt_of(bw_str_from(converter->name)).text);
}

bw_status bw_text_check_encoding(bw_text *text, bw_error *error) {
    const bw_converter *converter = converter_for(text, NULL);
    if (!converter)
        return bw_out_of_memory(error);
    return is_known(converter) ? BW_OK : refuse_charset(converter, error);
}

bw_status bw_charset_decode(bw_text *text, const char *encoding, bw_str stored, bw_str *utf8,
                            bw_error *error) {
    *utf8 = (bw_str){"", 0};
    if (!stored.data || stored.size == 0)
        return BW_OK;
    const bw_converter *converter = converter_for(text, encoding);
    if (!converter)
        return bw_out_of_memory(error);
    if (!is_known(converter))
        return BW_ABSENT;
    size_t taken;
    const bw_status status = convert_exactly(text->cache, converter, TO_UTF8, stored, utf8, &taken);
    if (status == BW_ERROR_MEMORY)
        return bw_out_of_memory(error);
    return status == BW_OK && utf8->size > 0 && utf8_prefix(*utf8) == utf8->size ? BW_OK
                                                                                 : BW_ABSENT;
}

static bw_status refuse_character(const bw_converter *converter, bw_str utf8, size_t at,
                                  bw_error *error) {
    while (at > 0 && (at >= utf8.size || ((uint8_t)utf8.data[at] & 0xc0) == 0x80))
        at--;
    uint32_t character;
    const size_t length = bw_utf8_next(utf8.data + at, utf8.size - at, &character);
    const bool combining =
        (character >= 0x300 && character <= 0x36f) || (character >= 0x1100 && character <= 0x11ff);
    return bw_error_set(
        error, BW_ERROR_TEXT, "%s has no character `%s` (U+%04X)%s",
        bw_excerpt_of(bw_str_from(converter->name)).text,
        bw_excerpt_of((bw_str){utf8.data + at, length}).text, (unsigned)character,
        combining ? "; it is part of a decomposed letter, so convert the text to NFC" : "");
}

/* Steps past one of the `count` characters from `first` on, and gives its number among them. */
static bool take_jamo(bw_str utf8, size_t *at, uint32_t first, uint32_t count, uint32_t *number) {
    uint32_t character = 0;
    const size_t size =
        *at < utf8.size ? bw_utf8_next(utf8.data + *at, utf8.size - *at, &character) : 0;
    if (character - first >= count)
        return false;
    *number = character - first;
    *at += size;
    return true;
}

/* Joins Hangul letters into syllables, by the arithmetic of the Unicode standard. macOS hands text
 * over decomposed, and the Korean charsets have only the syllables. */
static bw_str compose_hangul(bw_str utf8, char *room) {
    enum { INITIALS = 19, VOWELS = 21, FINALS = 27 };
    size_t size = 0;
    for (size_t at = 0; at < utf8.size;) {
        size_t next = at;
        uint32_t initial = 0, vowel = 0, final = 0;
        if (!take_jamo(utf8, &next, 0x1100, INITIALS, &initial) ||
            !take_jamo(utf8, &next, 0x1161, VOWELS, &vowel)) {
            room[size++] = utf8.data[at++];
            continue;
        }
        uint32_t syllable = 0xac00 + (initial * VOWELS + vowel) * (FINALS + 1);
        if (take_jamo(utf8, &next, 0x11a8, FINALS, &final))
            syllable += final + 1;
        room[size++] = (char)(0xe0 | syllable >> 12);
        room[size++] = (char)(0x80 | (syllable >> 6 & 0x3f));
        room[size++] = (char)(0x80 | (syllable & 0x3f));
        at = next;
    }
    return (bw_str){room, size};
}

/* Replaces the characters that JIS gives some codes with those that CP932 does. The text may grow
 * by half. */
static bw_str respell_for_cp932(bw_str utf8, char *room) {
    static const char *const pairs[][2] = {
        {"\xc2\xa5", "\\"},               /* yen sign */
        {"\xe2\x80\xbe", "~"},            /* overline */
        {"\xe3\x80\x9c", "\xef\xbd\x9e"}, /* wave dash */
        {"\xe2\x80\x96", "\xe2\x88\xa5"}, /* double vertical line */
        {"\xe2\x88\x92", "\xef\xbc\x8d"}, /* minus sign */
        {"\xc2\xa2", "\xef\xbf\xa0"},     /* cent sign */
        {"\xc2\xa3", "\xef\xbf\xa1"},     /* pound sign */
        {"\xc2\xac", "\xef\xbf\xa2"}};    /* not sign */
    size_t size = 0;
    for (size_t at = 0, length = 0; at < utf8.size; at += length) {
        uint32_t character;
        length = bw_utf8_next(utf8.data + at, utf8.size - at, &character);
        bw_str spelt = {utf8.data + at, length};
        for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
            if (strncmp(pairs[i][0], utf8.data + at, length) == 0)
                spelt = bw_str_from(pairs[i][1]);
        memcpy(room + size, spelt.data, spelt.size);
        size += spelt.size;
    }
    return (bw_str){room, size};
}

bw_status bw_charset_encode(bw_text *text, const char *encoding, bw_str utf8, bw_str *stored,
                            bw_error *error) {
    *stored = (bw_str){"", 0};
    if (utf8.size == 0)
        return BW_OK;
    if (utf8_prefix(utf8) < utf8.size)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` is not UTF-8; save the text as UTF-8",
                            bw_excerpt_of(utf8).text);
    const bw_converter *converter = converter_for(text, encoding);
    if (!converter)
        return bw_out_of_memory(error);
    if (!is_known(converter))
        return refuse_charset(converter, error);
    size_t taken;
    bw_text_cache *cache = text->cache;
    bw_status status = convert_exactly(cache, converter, FROM_UTF8, utf8, stored, &taken);
    if (status == BW_ABSENT) {
        if (!bw_scratch_reserve(&cache->composed, 2 * utf8.size))
            return bw_out_of_memory(error);
        utf8 = (converter->is_shift_jis ? respell_for_cp932 : compose_hangul)(utf8,
                                                                              cache->composed.data);
        status = convert_exactly(cache, converter, FROM_UTF8, utf8, stored, &taken);
    }
    if (status == BW_ERROR_MEMORY)
        return bw_out_of_memory(error);
    if (status != BW_OK && converter->opened == FROM_UTF8)
        return bw_error_set(
            error, BW_ERROR_TEXT,
            "this system's iconv cannot write %s, so only ASCII can be set; install "
            "GNU libiconv, and build with ICONV_LDLIBS=-liconv",
            bw_excerpt_of(bw_str_from(converter->name)).text);
    return status == BW_OK ? BW_OK : refuse_character(converter, utf8, taken, error);
}

static bool decode_for_print(void *user, const char *encoding, bw_str stored, bw_str *utf8) {
    return bw_charset_decode(user, encoding, stored, utf8, NULL) == BW_OK;
}

bw_decoder bw_text_decoder(bw_text *text) {
    return (bw_decoder){decode_for_print, text};
}
