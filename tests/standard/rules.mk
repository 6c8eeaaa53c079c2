# Lint needs the headers that from_nothing.c includes. The test generates its own.

standard_SCHEMAS = $(wildcard schemas/standard/*.ksy)

.PHONY: standard-kaitai

standard-kaitai: $(PROGRAMS) | $(KAITAI_MODULES)
	@NODE_PATH='$(abspath $(KAITAI_MODULES))' node tests/standard/kaitai.js $(BUILD)/bytewright
