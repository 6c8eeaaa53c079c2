# `make coverage` runs the tests under gcov, and fails below 90% of the hand-written lines.

.PHONY: coverage

COVERAGE := $(BUILD)/coverage

coverage:
	@mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	@+$(MAKE) test SANITIZE=0 BUILD=$(COVERAGE) CFLAGS='-O0 -g --coverage'
	@gcovr --root . --filter generator/ --filter runtime/ --filter tool/ --sort-uncovered \
	    --txt $(COVERAGE)/lines.txt --print-summary --fail-under-line 90 $(COVERAGE)
	@echo 'The lines that did not run are in $(COVERAGE)/lines.txt.'
