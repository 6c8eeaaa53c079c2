api_NEEDS = $(PROGRAMS) $(RUNTIME_LIBRARY) $(BUILD)/make-sample $(BUILD)/loader
