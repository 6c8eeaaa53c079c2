# `make random` checks many random schemas, and `make random-kaitai` then has Kaitai's JavaScript
# read the same files. docs/fuzzing.md describes both.

.PHONY: random random-run random-kaitai

FIRST_SEED ?= 1
SEEDS ?= 200
COMPILERS ?= gcc clang
KAITAI_MODULES ?= $(BUILD)/kaitai/node_modules

random_LIBRARIES =
random_NEEDS = $(PROGRAMS) $(BUILD)/random-schema

# It exports the whole runtime to the generated code that it loads.
$(BUILD)/random-schema: $(call objects,$(wildcard tests/random/*.c) tests/fuzz/properties.c \
    generator/support/pool.c generator/support/buffer.c $(RUNTIME_SOURCES)) $(TEXT_LIBRARY)
	$(LINK) -rdynamic $^ $(TEXT_LDLIBS) -ldl $(LDLIBS)

random:
	@+$(MAKE) $(PARALLEL) random-run $(SANITIZED_BUILD)

random-run: $(BUILD)/bytewright-gen $(BUILD)/random-schema
	@ROOT='$(CURDIR)' BUILD='$(BUILD)' CC='$(CC)' CFLAGS='$(CFLAGS)' COMPILERS='$(COMPILERS)' \
	    JOBS='$(JOBS)' bash tests/random/run.sh $(FIRST_SEED) $(SEEDS)

$(BUILD)/kaitai/node_modules:
	npm install --prefix $(@D) kaitai-struct-compiler@0.11.0 kaitai-struct@0.11.0 js-yaml@4

random-kaitai: | $(KAITAI_MODULES)
	@NODE_PATH='$(abspath $(KAITAI_MODULES))' node tests/random/compare.js $(BUILD)/sanitized/random
