/* Reads a cell into a string, and refuses text that a spreadsheet has damaged. */
#include "../common/lookup.h"
#include "../csv/cells.h"
#include "../csv/pictures.h"
#include "../scalar/charset.h"
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
#include "sheet.h"
#include "sheet_number.h"

#include <bytewright/show.h>

enum { REPLACEMENT = 0xfffd, CHARACTERS_COMPARED = 8 };

static bw_str after(bw_str text, size_t size) {
    return (bw_str){text.data + size, text.size - size};
}

static size_t count_of(bw_str text, const char *part) {
    const size_t size = strlen(part);
    size_t count = 0;
    for (size_t i = 0; i + size <= text.size; i++)
        count += text.data[i] == part[0] && memcmp(text.data + i, part, size) == 0;
    return count;
}

/* Whether a cell is the old text with `?` for characters, as saving in a code page leaves it. */
static bool is_blanked(bw_str cell, bw_str old) {
    size_t at = 0, replaced = 0;
    for (size_t i = 0, size = 0; i < old.size; i += size) {
        uint32_t character = 0;
        size = bw_utf8_next(old.data + i, old.size - i, &character);
        if (size == 0 || at == cell.size)
            return false;
        if (size > 1 && cell.data[at] == '?') {
            replaced++;
            at++;
        } else if (cell.size - at >= size && memcmp(cell.data + at, old.data + i, size) == 0) {
            at += size;
        } else {
            return false;
        }
    }
    return replaced > 0 && at == cell.size;
}

typedef struct misreading {
    bw_text *plain;
    const char *charset;
    bool exhausted;
} misreading;

/* Whether a cell starts as the bytes of `old` do when they are read in a charset. Bytes that it has
 * no character for become `?` or a control, or are lost. `proof` counts those that were matched. */
static bool starts_misread(misreading *guess, bw_str cell, bw_str old, size_t left, size_t proof) {
    uint32_t character = 0;
    if (left == 0 || cell.size == 0 || old.size == 0)
        return proof >= 2;
    const size_t size = bw_utf8_next(cell.data, cell.size, &character);
    const bw_str rest = after(cell, size);
    const unsigned char byte = (unsigned char)old.data[0];
    if (byte > 0x7f && (character == '?' || character == REPLACEMENT))
        return starts_misread(guess, rest, after(old, 1), left - 1, proof) ||
               (old.size > 1 && starts_misread(guess, rest, after(old, 2), left - 1, proof));
    if (character == byte && character < 0xa0)
        return starts_misread(guess, rest, after(old, 1), left - 1, proof + (byte > 0x7f));
    if (character < 0x80)
        return proof >= 2;
    bw_str bytes;
    const bw_status status =
        bw_charset_encode(guess->plain, guess->charset, (bw_str){cell.data, size}, &bytes, NULL);
    guess->exhausted |= status == BW_ERROR_MEMORY;
    if (status == BW_OK && bytes.size <= old.size && memcmp(bytes.data, old.data, bytes.size) == 0)
        return starts_misread(guess, rest, after(old, bytes.size), left - 1, proof + bytes.size);
    if (byte > 0x7f && byte < 0xa0 && proof > 0)
        return starts_misread(guess, cell, after(old, 1), left - 1, proof);
    return proof >= 6;
}

/* A sheet with no byte order mark is opened in the system's code page. */
static bw_status check_misreading(bw_sheet *sheet, bw_str cell, bw_str old, bw_error *error) {
    static const char *const code_pages[] = {"CP1252", "CP949",  "CP932",  "CP936", "CP950",
                                             "CP1251", "CP1250", "CP1258", "CP874", "MACINTOSH"};
    size_t same = 0;
    while (same < cell.size && same < old.size && cell.data[same] == old.data[same] &&
           (unsigned char)old.data[same] < 0x80)
        same++;
    if (same == cell.size || same == old.size || (unsigned char)old.data[same] < 0x80)
        return BW_OK;
    for (size_t i = 0; i < sizeof code_pages / sizeof *code_pages; i++) {
        misreading guess = {&sheet->plain, code_pages[i], false};
        if (starts_misread(&guess, after(cell, same), after(old, same), CHARACTERS_COMPARED, 0))
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is `%s` misread as %s; export again with --bom, or open the "
                                "sheet as UTF-8",
                                bw_excerpt_of(cell).text, bw_excerpt_of(old).text, code_pages[i]);
        if (guess.exhausted)
            return bw_out_of_memory(error);
    }
    return BW_OK;
}

/* `shown` is the old text as an export has it. */
static bw_status check_damage(bw_sheet *sheet, bw_str cell, bw_str shown, bw_error *error) {
    static const char replacement[] = "\xef\xbf\xbd", picture[] = "\xe2\x90";
    const size_t marks = count_of(cell, "?");
    if (marks > 0 &&
        (is_blanked(cell, shown) || (marks > count_of(shown, "?") && count_of(shown, picture) > 0 &&
                                     count_of(cell, picture) == 0)))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "`%s` was saved as `%s`, in a charset that lacks it; save the sheet as "
                            "CSV UTF-8",
                            bw_excerpt_of(shown).text, bw_excerpt_of(cell).text);
    BW_PASS(check_misreading(sheet, cell, shown, error));
    if (count_of(cell, replacement) > count_of(shown, replacement))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "`%s` has lost characters (U+FFFD); export again with --bom, or open "
                            "the sheet as UTF-8",
                            bw_excerpt_of(cell).text);
    return BW_OK;
}

static bool read_real(bw_str text, double *value) {
    bw_sheet_number number;
    return bw_sheet_number_read(text, &number) &&
           bw_parse_float((bw_str){number.text, number.size}, value, sizeof *value) == BW_PARSED;
}

/* Text that lost its apostrophe comes back as the spreadsheet spells that value: `007` as `7`. */
static bool is_respelt(bw_str cell, bw_str old) {
    double given = 0, was = 0;
    if (bw_name_is(cell, "TRUE") || bw_name_is(cell, "FALSE"))
        return old.size == cell.size && bw_name_alike(old, cell.size == 4 ? "true" : "false");
    return read_real(cell, &given) && read_real(old, &was) && !(given < was || given > was);
}

static bw_status check_utf8(const bw_sheet *sheet, bw_str cell, const bw_shape *shape,
                            bw_error *error) {
    const char *own = sheet->text->encoding ? sheet->text->encoding : shape->encoding;
    for (size_t i = 0, size = 0; i < cell.size; i += size) {
        uint32_t character = 0;
        size = bw_utf8_next(cell.data + i, cell.size - i, &character);
        if (size == 0)
            return bw_error_set(
                error, BW_ERROR_TEXT,
                "`%s` is not UTF-8; save the sheet as CSV UTF-8, or name its "
                "charset, as in --sheet-encoding %s",
                bw_excerpt_of(cell).text,
                own && strncmp(own, "UTF", 3) != 0 && strcmp(own, "ASCII") != 0 ? own : "CP1252");
    }
    return BW_OK;
}

bw_status bw_sheet_read_text(bw_sheet *sheet, bw_str cell, bw_value target, bw_error *error) {
    const bw_str given = bw_cell_unguard(cell);
    bw_sink *sink = &sheet->unpictured;
    bw_str old, text = given;
    const bw_status status = bw_charset_decode(sheet->text, target.shape->encoding,
                                               bw_scalar_bytes(target), &old, error);
    if (status == BW_ABSENT)
        old = (bw_str){"", 0};
    else if (status != BW_OK || bw_same_bytes(given, old))
        return status;
    BW_PASS(check_utf8(sheet, cell, target.shape, error));
    if (bw_has_pictures(given)) {
        bw_sink_clear(sink);
        bw_pictures_read(sink, given, old);
        text = bw_sink_contents(sink);
        BW_PASS(bw_sink_status(sink, error));
        if (bw_same_bytes(text, old))
            return BW_OK;
    }
    if (bw_is_failed_formula(cell))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "`%s` is the result of a formula that failed, or of a narrow column; "
                            "if it is meant as text, put an apostrophe in front",
                            bw_excerpt_of(cell).text);
    if (bw_sheet_has_stamps(sheet) && is_respelt(cell, old))
        return BW_OK;
    bw_sink shown = {0};
    if (bw_needs_pictures(old)) {
        bw_pictures_write(&shown, old);
        old = bw_sink_contents(&shown);
    }
    BW_PASS(bw_sink_finish(&shown, check_damage(sheet, given, old, error), error));
    return bw_scalar_parse(sheet->text, target, text, sheet->arena, error);
}
