tool_NEEDS = $(PROGRAMS) $(BUILD)/make-sample
