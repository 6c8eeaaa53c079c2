# Paths, sheets, diff, merge and convert.

tables_NEEDS = $(PROGRAMS) $(BUILD)/make-sample
tables_LDLIBS = $(foreach name,malloc calloc realloc bw_arena_alloc bw_arena_copy bw_list_insert, \
    -Wl,--wrap=$(name))
