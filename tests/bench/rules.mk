bench_NEEDS = $(BUILD)/make-sample $(BUILD)/bench/time_binary
