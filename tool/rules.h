/* Tests the `-bw-warn` rules of a whole tree. */
#ifndef TOOL_RULES_H
#define TOOL_RULES_H

#include <bytewright/descriptor.h>

typedef struct rule_audit {
    bw_arena *arena; /* the tree's */
    bool views;      /* also read every positioned instance, and test what it holds */

    /* Either may be NULL. `value` is what the rule is about, and may have NULL data. */
    void (*on_breach)(void *user, const char *path, const bw_rule *rule, bw_value value);
    void (*on_error)(void *user, const bw_error *error);
    void *user;

    size_t held, broken, errors; /* the counts so far */
} rule_audit;

void audit_rules(rule_audit *audit, const bw_type *type, void *root);

#endif
