# The printer, JSON and YAML. `make check-floats` tries all 2^32 floats, which takes minutes.

text_NEEDS = $(PROGRAMS) $(BUILD)/make-sample $(BUILD)/json-verdicts
text_LDLIBS = $(foreach name,malloc calloc realloc bw_arena_alloc bw_arena_copy,-Wl,--wrap=$(name))

$(BUILD)/json-verdicts: $(call objects,tests/text/json_verdicts.c) $(FORMATS_LIBRARY) $(TEXT_LIBRARY) \
    $(RUNTIME_LIBRARY)
	$(LINK) $^ $(TEXT_LDLIBS) $(LDLIBS)

$(BUILD)/all-floats: $(call objects,tests/text/all_floats.c) $(TEXT_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

.PHONY: check-floats
check-floats: $(BUILD)/all-floats
	$<
