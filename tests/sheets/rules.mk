# Sheets: what people do to them, and those that the first release wrote.

sheets_NEEDS = $(PROGRAMS) $(BUILD)/make-sample

.PHONY: test-spreadsheet
test-spreadsheet:
	@$(MAKE) $(PARALLEL) all $(BUILD)/make-sample
	@bash tests/sheets/spreadsheet.sh $(BUILD)
