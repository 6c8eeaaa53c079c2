# `make expressions` compares random expressions with Kaitai's JavaScript; see docs/fuzzing.md.

.PHONY: expressions

KAITAI_MODULES ?= $(BUILD)/kaitai/node_modules

expressions: $(PROGRAMS) $(BUILD)/libbytewright.a | $(KAITAI_MODULES)
	@ROOT='$(CURDIR)' BUILD='$(BUILD)' CC='$(CC)' NODE_PATH='$(abspath $(KAITAI_MODULES))' \
	    node tests/expressions/expressions.js $(BUILD)/expressions $(FIRST_SEED) $(or $(SEEDS),40)
