# `make conformance` runs Kaitai Struct's public tests; docs/generator.md describes it.

.PHONY: conformance conformance-run

CONFORMANCE := $(BUILD)/tests/conformance
conformance_LIBRARIES =

$(CONFORMANCE)/prepare_spec $(CONFORMANCE)/expected_lines: $(CONFORMANCE)/%: \
    $(call objects,tests/conformance/%.c tests/conformance/corpus.c) $(GENERATOR_LIBRARY)
	$(LINK) $^ -lyaml $(LDLIBS)

# The driver exports the whole runtime to the generated code that it loads.
$(CONFORMANCE)/driver: $(call objects,tests/conformance/driver.c tests/conformance/routines.c \
    $(RUNTIME_SOURCES)) $(ROUTE_tcc) $(ROUTE_LIBRARIES)
	$(LINK) -rdynamic $^ $(ROUTE_LDLIBS_tcc) $(TEXT_LDLIBS) $(LDLIBS)

conformance:
	@test -d '$(KAITAI_TESTS)' -a -d '$(KAITAI_FORMATS)' || \
	    { echo 'usage: make conformance KAITAI_TESTS=DIR KAITAI_FORMATS=DIR [PARTS=...] [ROUTES=...] [ONLY=word]' >&2; exit 2; }
	@+$(MAKE) $(PARALLEL) conformance-run $(SANITIZED_BUILD)

conformance-run: $(BUILD)/bytewright-gen $(addprefix $(CONFORMANCE)/,prepare_spec expected_lines driver)
	@BUILD='$(BUILD)' CC='$(CC)' WARNINGS='$(WARNINGS)' SANITIZERS='$(SANITIZERS)' JOBS='$(JOBS)' ONLY='$(ONLY)' \
	    KAITAI_TESTS='$(KAITAI_TESTS)' KAITAI_FORMATS='$(KAITAI_FORMATS)' ROUTES='$(or $(ROUTES),tcc cc)' \
	    bash tests/conformance/run.sh $(or $(PARTS),specs errors gallery)
