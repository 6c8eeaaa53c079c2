/* Finds the declared checksums that are wrong, and lets the writer replace them. */
#include "wrong_checksums.h"

#include <bytewright/internal/members.h>

typedef struct sieve {
    void (*on_wrong)(void *user, const bw_breach *breach);
    void *user;
    size_t count;
} sieve;

static void sift(void *user, const bw_breach *breach) {
    sieve *self = user;
    if (!breach->rule || !breach->rule->verifies)
        return;
    self->count++;
    if (self->on_wrong)
        self->on_wrong(self->user, breach);
}

size_t bw_wrong_checksums(const bw_type *type, bw_tree tree, bool views,
                          void (*on_wrong)(void *user, const bw_breach *breach), void *user) {
    sieve self = {on_wrong, user, 0};
    bw_audit_rules(&(bw_audit){.views = views, .on_breach = sift, .user = &self}, type, tree);
    return self.count;
}

void bw_repair_checksum(const bw_breach *wrong, bw_edits *edits) {
    const bw_field *field = wrong->path->field, *hint = field;
    while (hint->hint != BW_HINT_STORED)
        hint++;
    *(bw_stored *)bw_member(hint, (char *)wrong->value.data - field->offset) = (bw_stored){0, 0};
    for (const bw_path *step = wrong->path; step; step = step->parent)
        edits->views |= step->field->role == BW_ROLE_VIEW;
    edits->matched++;
    edits->changed++;
}

static void blame(void *error, const bw_breach *breach) {
    (void)bw_error_set(error, BW_ERROR_UNWRITABLE, "the result would be wrong here: %s",
                       breach->rule->message);
    (void)bw_path_blame(breach->path, BW_ERROR_UNWRITABLE, error);
}

bw_status bw_check_checksums(const bw_type *type, bw_tree written, bw_tree reread,
                             bw_error *error) {
    if (reread.arena->wrong_values == 0 || bw_wrong_checksums(type, reread, false, NULL, NULL) <=
                                               bw_wrong_checksums(type, written, false, NULL, NULL))
        return BW_OK;
    (void)bw_wrong_checksums(type, reread, false, blame, error);
    return BW_ERROR_UNWRITABLE;
}
