# `make bench`; docs/performance.md describes it.

.PHONY: bench

BENCH := $(BUILD)/bench
PYTHON ?= python3
bench_objects = $(call objects,$(addprefix tests/bench/,$(1) stopwatch.c))

$(BENCH)/time_binary: $(call bench_objects,time_binary.c hand_monster.c hand_oni.c) \
    $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

bench:
	@$(MAKE) $(PARALLEL) $(BUILD)/make-sample $(BENCH)/time_binary
	@$(PYTHON) -B tests/bench/driver/main.py --build '$(BUILD)' $(PARTS)
