# `make coverage` runs the tests under gcov; see docs/safety.md.

.PHONY: coverage

coverage:
	@mkdir -p $(BUILD)/coverage/counts && rm -f $(BUILD)/coverage/counts/*.gcda
	@+PATH='$(CURDIR)/tests/coverage/bin':"$$PATH" COVERAGE="$$(realpath $(BUILD)/coverage)" \
	    $(MAKE) test SANITIZE=0 BUILD=$(BUILD)/coverage CC=cc CXX=c++ CFLAGS=-O0
	@sh tests/coverage/report.sh $(BUILD)/coverage
