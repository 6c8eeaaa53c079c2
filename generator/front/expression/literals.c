/* Recognises names, integers, built-in types and encodings, whatever the locale. */
#include "front/expression/literals.h"

#include "support/buffer.h"

#include <string.h>

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_start(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool is_name_part(char letter) {
    return is_name_start(letter) || is_digit(letter);
}

/* 16 for what is no digit. */
static unsigned digit_value(char letter) {
    const int lower = letter | ' ';
    if (is_digit(letter))
        return (unsigned)(letter - '0');
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

static unsigned scan_base(const char **text) {
    const char *at = *text;
    if (at[0] != '0')
        return 10;
    const int mark = at[1] | ' ';
    if (mark == 'x' || mark == 'o' || mark == 'b') {
        *text += 2;
        return mark == 'x' ? 16 : mark == 'o' ? 8 : 2;
    }
    /* Kaitai reads YAML 1.1, where a leading zero means octal if the digits allow it. */
    return is_digit(at[strspn(at, "01234567_")]) ? 10 : 8;
}

const char *scan_integer(const char *text, uint64_t *value) {
    if (!is_digit(*text))
        return NULL;
    const unsigned base = scan_base(&text);
    bool any = false;
    for (*value = 0; *text == '_' || digit_value(*text) < base; text++) {
        if (*text == '_')
            continue;
        if (*value > (UINT64_MAX - digit_value(*text)) / base)
            return NULL;
        *value = *value * base + digit_value(*text);
        any = true;
    }
    return any ? text : NULL;
}

bool parse_whole_integer(const char *text, uint64_t *value, bool *negative) {
    const char *end = scan_integer(text + (*text == '-' || *text == '+'), value);
    if (!end || *end)
        return false;
    *negative = *text == '-' && *value != 0;
    if (*negative)
        *value = 0 - *value;
    return !*negative || *value > INT64_MAX;
}

bool parse_number_type(const char *name, storage *number) {
    static const char letters[] = "usfb";
    static const storage_kind kinds[] = {STORE_UNSIGNED, STORE_SIGNED, STORE_FLOAT, STORE_BITS};
    const char *letter = *name ? strchr(letters, *name) : NULL;
    if (!letter || !is_digit(name[1]))
        return false;
    unsigned width = 0;
    const char *suffix = name + 1;
    for (; is_digit(*suffix) && width < 1000; suffix++)
        width = 10 * width + digit_value(*suffix);
    const byte_order order = strcmp(suffix, "le") == 0   ? ORDER_LITTLE
                             : strcmp(suffix, "be") == 0 ? ORDER_BIG
                                                         : ORDER_NONE;
    const bool fits = *name == 'b' || width == 4 || width == 8 ||
                      (*name != 'f' && (width == 2 || (width == 1 && !*suffix)));
    if (!fits || (*suffix && order == ORDER_NONE))
        return false;
    number->kind = kinds[letter - letters];
    number->bits = *name == 'b' ? width : 8 * width;
    number->order = order;
    return true;
}

/* Each name with its aliases, in lower case, without `-` and `_` and without IANA's prefix `cs`. */
static const struct {
    const char *name, *aliases;
} encodings[] = {
    {"ASCII", " ascii usascii ibm367 cp367 isoir6 "},
    {"UTF-8", " utf8 cp65001 iso10646/utf8 unicode11utf8 unicode20utf8 "},
    {"UTF-16LE", " utf16le "},
    {"UTF-16BE", " utf16be "},
    {"UTF-32LE", " utf32le "},
    {"UTF-32BE", " utf32be "},
    {"ISO-8859-1", " iso88591 88591 latin1 isolatin1 l1 isoir100 windows28591 cp819 ibm819 "},
    {"ISO-8859-2", " iso88592 88592 latin2 isolatin2 l2 isoir101 windows28592 ibm1111 "},
    {"ISO-8859-3", " iso88593 88593 latin3 isolatin3 l3 isoir109 windows28593 "},
    {"ISO-8859-4", " iso88594 88594 latin4 isolatin4 l4 isoir110 windows28594 "},
    {"ISO-8859-5", " iso88595 88595 cyrillic isolatincyrillic isoir144 windows28595 "},
    {"ISO-8859-6", " iso88596 88596 arabic isolatinarabic isoir127 windows28596 ecma114 asmo708 "},
    {"ISO-8859-7",
     " iso88597 88597 greek greek8 isolatingreek isoir126 windows28597 ecma118 elot928 "},
    {"ISO-8859-8", " iso88598 88598 hebrew isolatinhebrew isoir138 windows28598 "},
    {"ISO-8859-9", " iso88599 88599 latin5 isolatin5 l5 isoir148 windows28599 "},
    {"ISO-8859-10", " iso885910 885910 latin6 isolatin6 l6 isoir157 "},
    {"ISO-8859-11", " iso885911 885911 thai tis620 "},
    {"ISO-8859-13", " iso885913 885913 latin7 l7 windows28603 "},
    {"ISO-8859-14", " iso885914 885914 latin8 l8 isoir199 isoceltic "},
    {"ISO-8859-15", " iso885915 885915 latin9 l9 windows28605 "},
    {"ISO-8859-16", " iso885916 885916 latin10 l10 "},
    {"windows-1250", " windows1250 cp1250 "},
    {"windows-1251", " windows1251 cp1251 "},
    {"windows-1252", " windows1252 cp1252 "},
    {"windows-1253", " windows1253 cp1253 "},
    {"windows-1254", " windows1254 cp1254 "},
    {"windows-1255", " windows1255 cp1255 "},
    {"windows-1256", " windows1256 cp1256 "},
    {"windows-1257", " windows1257 cp1257 "},
    {"windows-1258", " windows1258 cp1258 "},
    {"IBM437", " ibm437 cp437 437 pc8codepage437 "},
    {"IBM866", " ibm866 cp866 866 "},
    {"Shift_JIS", " shiftjis sjis pck "},
    {"Big5", " big5 "},
    {"EUC-KR", " euckr korean isoir149 "},
    {"CP932", " cp932 ms932 windows31j "},
    {"CP949", " cp949 ms949 uhc windows949 "},
};

const char *canonical_encoding(pool *memory, const char *name) {
    char *wanted = pool_format(memory, " %s ", name);
    char *end = wanted + 1;
    name += (name[0] | ' ') == 'c' && (name[1] | ' ') == 's' ? 2 : 0;
    for (; *name; name++) {
        if (*name == ' ')
            return NULL;
        if (*name != '-' && *name != '_')
            *end++ = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    }
    end[0] = ' ';
    end[1] = '\0';
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
        if (strstr(encodings[i].aliases, wanted))
            return encodings[i].name;
    return NULL;
}

size_t encoding_unit_size(const char *encoding) {
    return strncmp(encoding, "UTF-16", 6) == 0 ? 2 : strncmp(encoding, "UTF-32", 6) == 0 ? 4 : 1;
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* Whether a word starts at a capital that is not the first letter: itemId, HTTPServer, itemIDs. */
static bool starts_word(const char *at) {
    bool plural = at[1] == 's' && !is_lower(at[2]);
    return is_lower(at[-1]) || (is_lower(at[1]) && !plural);
}

const char *snake_case(pool *memory, const char *name) {
    buffer id = {.memory = memory};
    bool gap = false;
    for (const char *at = name; *at; at++) {
        const bool separates = *at == '_' || !is_name_part(*at);
        gap = gap || separates || (at > name && is_upper(*at) && starts_word(at));
        if (separates)
            continue;
        if (id.size == 0 ? !is_upper(*at) && !is_lower(*at) : gap)
            buffer_add(&id, id.size == 0 ? "n" : "_");
        char letter = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
        buffer_append(&id, &letter, 1);
        gap = false;
    }
    return id.size > 0 ? buffer_text(&id) : "unnamed";
}
