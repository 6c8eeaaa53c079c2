# `make test-portable` runs generated code and libbytewright.a on other targets; see docs/safety.md.

.PHONY: test-portable portable-programs

portable_SCHEMAS = $(wildcard tests/portable/*.ksy) $(addprefix tests/codegen/,item.ksy places.ksy sizes.ksy)
PORTABLE := $(addprefix $(BUILD)/tests/portable/,known.exe language.exe shipped.exe)

# Windows needs the suffix, and the others do not mind it.
$(PORTABLE): $(BUILD)/%.exe: $(call objects,%.c tests/portable/transcript.c tests/formats/sample/sample.c) \
    $(BUILD)/tests/portable/generated/formats.a $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

portable-programs: $(PORTABLE)
	@:

test-portable: $(BUILD)/bytewright-gen
	+@BUILD='$(BUILD)' MAKE='$(MAKE) $(PARALLEL)' bash tests/portable/run.sh \
	    $(or $(TARGETS),plain powerpc windows)
