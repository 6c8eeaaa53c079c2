# `make random` checks many random schemas, `make random-sanitized` checks fewer more closely, and
# `make random-kaitai` has Kaitai's JavaScript read the files. docs/fuzzing.md describes them.

.PHONY: random random-sanitized random-run random-kaitai

FIRST_SEED ?= 1
COMPILERS ?= gcc clang
KAITAI_MODULES ?= $(BUILD)/kaitai/node_modules

random_LIBRARIES =
random_NEEDS = $(PROGRAMS) $(BUILD)/random-schema

# It exports the whole runtime to the generated code that it loads.
$(BUILD)/random-schema: $(call objects,$(call sources_in,tests/random) tests/fuzz/properties.c \
    generator/support/pool.c generator/support/buffer.c $(RUNTIME_SOURCES)) $(TEXT_LIBRARY)
	$(LINK) -rdynamic $^ $(TEXT_LDLIBS) -ldl $(LDLIBS)

random:
	@+$(MAKE) $(PARALLEL) random-run SEEDS=$(or $(SEEDS),2000) COMPILERS=

random-sanitized:
	@+$(MAKE) $(PARALLEL) random-run SEEDS=$(or $(SEEDS),150) $(SANITIZED_BUILD)

random-run: $(BUILD)/bytewright-gen $(BUILD)/random-schema
	@ROOT='$(CURDIR)' BUILD='$(BUILD)' COMPILERS='$(COMPILERS)' JOBS='$(JOBS)' \
	    $(if $(SANITIZED),CC='$(CC)' CFLAGS='$(CFLAGS)',CC=tcc CFLAGS=) \
	    bash tests/random/run.sh $(BUILD)/random $(FIRST_SEED) $(SEEDS)

$(BUILD)/kaitai/node_modules:
	npm install --prefix $(@D) kaitai-struct-compiler@0.11.0 kaitai-struct@0.11.0 js-yaml@4

random-kaitai: | $(KAITAI_MODULES)
	@NODE_PATH='$(abspath $(KAITAI_MODULES))' node tests/random/compare.js $(BUILD)/random
