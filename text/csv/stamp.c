/* Makes, spells and reads the stamps of rows. */
#include "stamp.h"

enum { LETTER_BITS = 5, LETTERS = 1 << LETTER_BITS, FLAG_BITS = 10, CHECK_BITS = 15 };

/* Up to this many records, the chance that a wrong one has a digest is below one in four million.
 */
enum { SHORT_LIST = 256 };

static const char letters[] = "bcdfghjkmnpqstvwxzBCDFGHJKMNPQST";

/* One more than each letter's place in `letters`. */
static const uint8_t letter_values[256] = {
    ['b'] = 1,  ['c'] = 2,  ['d'] = 3,  ['f'] = 4,  ['g'] = 5,  ['h'] = 6,  ['j'] = 7,  ['k'] = 8,
    ['m'] = 9,  ['n'] = 10, ['p'] = 11, ['q'] = 12, ['s'] = 13, ['t'] = 14, ['v'] = 15, ['w'] = 16,
    ['x'] = 17, ['z'] = 18, ['B'] = 19, ['C'] = 20, ['D'] = 21, ['F'] = 22, ['G'] = 23, ['H'] = 24,
    ['J'] = 25, ['K'] = 26, ['M'] = 27, ['N'] = 28, ['P'] = 29, ['Q'] = 30, ['S'] = 31, ['T'] = 32};

bw_status bw_stamp_list(bw_stamp *stamp, bw_censuses *all, bw_roll *roll) {
    BW_PASS(bw_census_tally(all, roll->census));
    BW_PASS(bw_roll_tally(all, roll));
    stamp->flags &= BW_STAMP_SOME_COLUMNS | BW_STAMP_SOME_ROWS;
    stamp->flags |= roll->shared_traits;
    memcpy(stamp->traits, roll->traits, sizeof stamp->traits);
    stamp->lineages = roll->census->lineages;
    stamp->contents = roll->contents;
    stamp->count = (uint32_t)roll->count;
    for (const bw_entry *at = roll->parent; at; at = at->roll->parent)
        stamp->levels[at->roll->census->table->depth] = (bw_stamp_level){
            (uint32_t)at->roll->list, (uint32_t)bw_entry_index(at), bw_entry_label(at)};
    return BW_OK;
}

static bw_digest proof_of(const bw_entry *entry) {
    return entry->name ? bw_digest_of(bw_digest_mix(entry->name, 1)) : entry->rest;
}

bool bw_stamp_proves(const bw_stamp *stamp, const bw_entry *entry) {
    return stamp->count <= SHORT_LIST || stamp->proof == proof_of(entry);
}

void bw_stamp_record(bw_stamp *stamp, const bw_entry *entry) {
    stamp->flags &= ~(uint32_t)(BW_STAMP_SHARED_NAME | BW_STAMP_SHARED_STATE | BW_STAMP_NAMED);
    stamp->flags |= (entry->shares_name ? BW_STAMP_SHARED_NAME : 0U) |
                    (entry->shares_state ? BW_STAMP_SHARED_STATE : 0U) |
                    (entry->name ? BW_STAMP_NAMED : 0U);
    stamp->levels[entry->roll->census->table->depth] = (bw_stamp_level){
        (uint32_t)entry->roll->list, (uint32_t)bw_entry_index(entry), bw_entry_label(entry)};
    stamp->state = entry->state;
    stamp->proof = proof_of(entry);
}

/* Writes to `sink` if there is one, and else reads from `rest`, so the layout is said once. */
typedef struct coder {
    bw_sink *sink;
    bw_str rest;
    uint64_t check;
    bool failed;
} coder;

static inline void code_bits(coder *code, uint32_t *value, unsigned bits) {
    const size_t size = bits / LETTER_BITS;
    if (code->sink) {
        char *out = bw_sink_reserve(code->sink);
        for (size_t i = 0; i < size; i++)
            out[i] = letters[(*value >> i * LETTER_BITS) % LETTERS];
        bw_sink_commit(code->sink, out + size);
    } else if (code->rest.size < size) {
        code->failed = true;
        *value = 0;
    } else {
        uint32_t read = 0, wrong = 0;
        for (size_t i = 0; i < size; i++) {
            const uint32_t digit = letter_values[(uint8_t)code->rest.data[i]] - 1U;
            wrong |= digit;
            read |= digit % LETTERS << i * LETTER_BITS;
        }
        code->failed |= wrong >= LETTERS;
        code->rest = (bw_str){code->rest.data + size, code->rest.size - size};
        *value = read;
    }
    code->check = bw_digest_mix(code->check, *value);
}

/* Four bits a letter; the fifth says that more follow. */
static void code_count(coder *code, uint32_t *value) {
    uint32_t whole = 0, part = 16;
    for (unsigned shift = 0; part >= 16 && shift < 32; shift += 4) {
        part = (*value >> shift & 15) | (*value >> shift > 15 ? 16 : 0);
        code_bits(code, &part, LETTER_BITS);
        whole |= (part & 15) << shift;
    }
    *value = whole;
}

static void code_stamp(coder *code, bw_stamp *stamp, const bw_table *table) {
    code->check = table->depth;
    code_bits(code, &stamp->flags, FLAG_BITS);
    code_bits(code, &stamp->scope, BW_DIGEST_BITS);
    code_bits(code, &stamp->contents, BW_DIGEST_BITS);
    code_count(code, &stamp->count);
    if (table->depth > 1) {
        code_bits(code, &stamp->lineages, BW_DIGEST_BITS);
        code_bits(code, &stamp->traits[BW_TRAIT_LIKENESS], BW_DIGEST_BITS);
    }
    for (const bw_table *at = table; at->parent; at = at->parent) {
        bw_stamp_level *level = &stamp->levels[at->depth];
        if (at->list_count > 1)
            code_count(code, &level->list);
        code->failed |= level->list >= at->list_count;
        code_count(code, &level->index);
        if (at != table || (stamp->flags & BW_STAMP_NAMED))
            code_bits(code, &level->label, BW_DIGEST_BITS);
    }
    code_bits(code, &stamp->state, BW_DIGEST_BITS);
    if (stamp->count > SHORT_LIST)
        code_bits(code, &stamp->proof, BW_DIGEST_BITS);
    if (stamp->flags & BW_STAMP_SOME_COLUMNS)
        code_bits(code, &stamp->shown, BW_DIGEST_BITS);
    const uint32_t wanted = bw_digest_of(code->check) >> (BW_DIGEST_BITS - CHECK_BITS);
    uint32_t check = wanted;
    code_bits(code, &check, CHECK_BITS);
    code->failed |= check != wanted;
}

void bw_stamp_write(bw_sink *sink, bw_stamp *stamp, const bw_table *table) {
    bw_sink_char(sink, 'r');
    code_stamp(&(coder){.sink = sink}, stamp, table);
}

bool bw_stamp_read(bw_str cell, bw_stamp *stamp, const bw_table *table) {
    if (cell.size == 0 || cell.data[0] != 'r')
        return false;
    coder code = {.rest = {cell.data + 1, cell.size - 1}};
    code_stamp(&code, stamp, table);
    uint64_t lineage = bw_digest_mix(1, stamp->levels[table->depth].list);
    for (size_t depth = table->depth; depth-- > 1;)
        lineage = bw_lineage_step(lineage, stamp->levels[depth].label, stamp->levels[depth].list);
    bw_traits_set(stamp->traits, lineage, stamp->contents);
    return !code.failed && code.rest.size == 0;
}
