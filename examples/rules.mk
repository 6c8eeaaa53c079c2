# Builds the examples, and runs `make demo`.

$(call objects,examples/demo/demo.c): $(BUILD)/generated/stamp

$(BUILD)/demo-edit: $(call objects,examples/demo/demo.c) $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

.PHONY: demo
demo:
	@$(MAKE) $(PARALLEL) all $(BUILD)/make-sample $(BUILD)/demo-edit
	@sh examples/demo/demo.sh $(BUILD) $(BUILD)/demo
