# `make fuzz` runs libFuzzer on each target; docs/fuzzing.md describes it.

.PHONY: fuzz fuzzer

FUZZ_TARGETS ?= schema from_c shipped gallery json yaml csv path patch
FUZZ_SECONDS ?= 300
FUZZ_CFLAGS := -O1 -g1 -DBW_ARENA_EXACT $(SANITIZERS) -fsanitize=fuzzer-no-link

PROPERTIES_OBJECT := $(call objects,tests/fuzz/properties.c)
fuzz_LIBRARIES = $(call objects,$(wildcard tests/fuzz/target*.c)) $(PROPERTIES_OBJECT) \
    $(call objects,tests/formats/sample/sample.c) $(BUILD)/tests/fuzz/generated/formats.a \
    $(FORMATS_LIBRARY) $(TEXT_LIBRARY) $(RUNTIME_LIBRARY) $(GENERATOR_LIBRARY)

$(BUILD)/fuzzer: $(call objects,tests/fuzz/fuzzer.c) $(fuzz_LIBRARIES)
	$(LINK) -fsanitize=fuzzer $^ $(TEXT_LDLIBS) $(LDLIBS)

fuzzer: $(BUILD)/bytewright-gen
	@+$(MAKE) $(PARALLEL) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=$(CLANG) \
	    CFLAGS='$(FUZZ_CFLAGS)' BYTEWRIGHT_GEN=$(BUILD)/bytewright-gen

fuzz: fuzzer
	@bash tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)
