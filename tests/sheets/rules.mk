# Sheets: what people do to them, and those that the first release wrote.

sheets_NEEDS = $(PROGRAMS) $(BUILD)/make-sample
