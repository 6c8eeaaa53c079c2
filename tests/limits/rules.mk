limits_NEEDS = $(PROGRAMS) $(BUILD)/make-sample
