# `make test-long-capture` pipes 5 GiB through the capture filter.

.PHONY: test-long-capture

stream_NEEDS = $(PROGRAMS) $(BUILD)/capture-filter

test-long-capture: $(BUILD)/capture-filter
	python3 -B tests/stream/long_capture.py $<
