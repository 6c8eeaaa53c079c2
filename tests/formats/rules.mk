# The sample maker.

SAMPLE_OBJECT := $(call objects,tests/formats/sample/sample.c)
formats_NEEDS = $(PROGRAMS) $(RUNTIME_LIBRARY) $(BUILD)/make-sample $(BUILD)/demo-edit

$(call objects,$(wildcard tests/formats/*/*.c)): $(BUILD)/generated/stamp

$(BUILD)/make-sample: $(call objects,tests/formats/sample/make_sample.c) $(SAMPLE_OBJECT) \
    $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)
