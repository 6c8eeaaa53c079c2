# Builds the examples, and runs `make demo`.

$(call objects,examples/demo/demo.c): $(BUILD)/generated/stamp

$(BUILD)/demo-edit: $(call objects,examples/demo/demo.c) $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

.PHONY: demo
demo:
	@$(MAKE) $(PARALLEL) all $(BUILD)/make-sample $(BUILD)/demo-edit
	@sh examples/demo/demo.sh $(BUILD) $(BUILD)/demo

$(eval $(call generate_folder,$(BUILD)/capture,examples/capture/capture.ksy))
examples_CPPFLAGS += -I$(BUILD)/capture
bench_CPPFLAGS += -I$(BUILD)/capture
$(call objects,examples/capture/filter.c) tidy/examples/capture/filter.c tidy/bench/time_capture.c: $(BUILD)/capture/stamp

$(BUILD)/capture-filter: $(call objects,examples/capture/filter.c) $(BUILD)/capture/formats.a $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

$(call objects,examples/loader/loader.c) tidy/examples/loader/loader.c: $(BUILD)/generated/stamp

$(BUILD)/loader: $(call objects,examples/loader/loader.c) $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(RUNTIME_NEEDS) $(LDLIBS)
