# The sample maker and the demo.

SAMPLE_OBJECT := $(call objects,tests/formats/sample/sample.c)
DEMO_PROGRAMS := $(BUILD)/make-sample $(BUILD)/demo-edit
formats_NEEDS = $(PROGRAMS) $(RUNTIME_LIBRARY) $(DEMO_PROGRAMS)

$(call objects,$(wildcard tests/formats/*/*.c)): $(BUILD)/generated/stamp

$(BUILD)/make-sample: $(call objects,tests/formats/sample/make_sample.c) $(SAMPLE_OBJECT) \
    $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

$(BUILD)/demo-edit: $(call objects,tests/formats/demo/demo.c) $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

.PHONY: demo
demo:
	@$(MAKE) $(PARALLEL) all $(DEMO_PROGRAMS)
	@sh tests/formats/demo/demo.sh $(BUILD) $(BUILD)/demo
