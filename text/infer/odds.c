/* How much a match means. docs/infer.md gives the reasoning. */
#include "search.h"

enum { NAMED_NUMBER = 8 * BW_BIT, NAMED_CHECKSUM = 10 * BW_BIT, NAMED_TARGET = 6 * BW_BIT };

int bw_log2(uint64_t value) {
    int whole = 0;
    while (value >> whole > 1)
        whole++;
    return BW_BIT * whole + (int)((whole < 3 ? value << (3 - whole) : value >> (whole - 3)) & 7);
}

/* Each magnitude is taken as equally common, and a round number as commoner than its neighbours. */
int bw_surprise(uint64_t value, const bw_named_checksum *checksum) {
    const unsigned width = checksum ? checksum->algorithm.bits : 64;
    const uint64_t mask = UINT64_MAX >> (64 - width), complement = ~value & mask;
    value = (value & mask) < complement ? value & mask : complement;
    if (value < 2)
        return 0;
    int bits = bw_log2(value) + 2 * BW_BIT;
    for (uint64_t rest = value; rest % 2 == 0; rest /= 2)
        bits -= BW_BIT / 2;
    for (uint64_t rest = value; rest % 10 == 0; rest /= 10)
        bits -= BW_BIT;
    return bits < BW_BIT * (int)width ? bits : BW_BIT * (int)width;
}

static uint32_t letter_bit(char letter) {
    return UINT32_C(1) << (letter & 31);
}

/* Whether a word starts or ends with a stem. A stem of one or two letters has to be all of it. */
static bool has_stem(bw_str word, uint32_t letters, const char *const *stems) {
    for (; *stems; stems++) {
        if (!(letters & letter_bit(**stems)))
            continue;
        const size_t size = strlen(*stems);
        if ((size > 2 ? size <= word.size : size == word.size) &&
            (memcmp(word.data, *stems, size) == 0 ||
             memcmp(word.data + word.size - size, *stems, size) == 0))
            return true;
    }
    return false;
}

static unsigned measures_of_word(bw_str word) {
    static const char *const stems[BW_MEASURE_KINDS][9] = {
        [BW_MEASURE_SIZE] = {"len", "length", "size", "bytes", "sz", "cb"},
        [BW_MEASURE_OFFSET] = {"ofs", "offs", "offset", "pos", "ptr", "pointer", "addr", "start"},
        [BW_MEASURE_COUNT] = {"num", "count", "cnt", "total", "qty", "n"},
        [BW_MEASURE_CHECKSUM] = {"crc", "sum", "check", "chk", "hash", "adler", "fcs", "lrc"}};
    unsigned measures = 0;
    uint32_t letters = 0;
    for (size_t i = 0; i < word.size; i++)
        letters |= letter_bit(word.data[i]);
    for (unsigned measure = 0; measure < BW_MEASURE_KINDS; measure++)
        measures |= (unsigned)has_stem(word, letters, stems[measure]) << measure;
    return measures;
}

static bool take_word(const char **id, bw_str *word) {
    *id += strspn(*id, "_0123456789");
    *word = (bw_str){*id, strcspn(*id, "_0123456789")};
    *id += word->size;
    return word->size > 0;
}

unsigned bw_measures_named(const char *id) {
    unsigned measures = 0;
    for (bw_str word; take_word(&id, &word);)
        measures |= measures_of_word(word);
    return measures;
}

/* `item` and `items` are one word. */
static bool share_word(const char *id, const char *other) {
    for (bw_str word; take_word(&id, &word);) {
        const char *rest = other;
        for (bw_str theirs; word.size >= 3 && take_word(&rest, &theirs);) {
            const size_t shorter = word.size < theirs.size ? word.size : theirs.size;
            if (shorter >= 3 && word.size + theirs.size - 2 * shorter <= 2 &&
                memcmp(word.data, theirs.data, shorter) == 0 && !measures_of_word(word))
                return true;
        }
    }
    return false;
}

static bool names_part(const char *id, const bw_part *part) {
    if (!part->owner)
        return share_word(id, "file");
    if (!part->selector)
        return share_word(id, part->path.field->id);
    BW_EACH_FIELD(field, part->path.field->shape->type) {
        const bool is_case = field->shape->kind == BW_KIND_SWITCH && field->repeat == BW_SINGLE &&
                             !bw_is_instance(field);
        const bw_case *held =
            is_case ? bw_case_of(field->shape, bw_member(field, part->items.data)) : NULL;
        if (held && share_word(id, held->id))
            return true;
    }
    return false;
}

static bool is_named_for(const bw_suspect *suspect, const bw_guess *guess) {
    const bool counts_bytes =
        guess->measure == BW_MEASURE_COUNT && bw_part_is_unpacked(guess->first);
    return suspect->named >> (counts_bytes ? BW_MEASURE_SIZE : guess->measure) & 1;
}

bool bw_names_guess(const bw_suspect *suspect, const bw_guess *guess) {
    return is_named_for(suspect, guess) && names_part(suspect->field->id, guess->first);
}

/* Many fields are named as sizes and counts, so such a name at most doubles the evidence. */
int bw_name_evidence(const bw_suspect *suspect, const bw_guess *guess, int evidence) {
    if (!is_named_for(suspect, guess) || evidence <= 0)
        return 0;
    if (guess->measure == BW_MEASURE_CHECKSUM)
        return NAMED_CHECKSUM;
    return (evidence < NAMED_NUMBER ? evidence : NAMED_NUMBER) +
           (bw_names_guess(suspect, guess) ? NAMED_TARGET : 0);
}
