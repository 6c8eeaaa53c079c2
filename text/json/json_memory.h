/* Memory for yajl, which uses what it asks for without checking that it got it. A reserve that is
 * set aside before each call serves it when malloc fails, and the caller stops afterwards. */
#ifndef BYTEWRIGHT_TEXT_JSON_JSON_MEMORY_H
#define BYTEWRIGHT_TEXT_JSON_JSON_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <yajl/yajl_common.h>

/* Start it zeroed, and free `reserve` after the parser. */
typedef struct bw_json_memory {
    char *reserve;
    size_t size, used; /* of the reserve; once any is used, memory has run out */
} bw_json_memory;

/* Prepares for a call in which no token is longer than `token_size`. False when memory has run
 * out, now or during an earlier call. */
bool bw_json_memory_prepare(bw_json_memory *memory, size_t token_size);

yajl_alloc_funcs bw_json_memory_functions(bw_json_memory *memory);

#endif
