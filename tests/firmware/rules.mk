# `make test-board` and `make firmware-sizes`; docs/firmware.md describes them.

.PHONY: test-board firmware-sizes

firmware_SCHEMAS = examples/serial/frame.ksy tests/firmware/pool.ksy
firmware_CPPFLAGS = -Iexamples/serial
examples_CPPFLAGS += -I$(BUILD)/tests/firmware/generated
tidy/examples/serial/link.c: $(BUILD)/tests/firmware/generated/stamp

$(BUILD)/results/firmware/board.sh: tests/firmware/board.sh $(BUILD)/bytewright-gen always
	$(RUN_TESTS)

test-board: $(BUILD)/results/firmware/board.sh
	@sh tests/harness/summary.sh $<

# Debian's nanopb has the generator, and only its source package has C to compile for the board.
NANOPB ?= $(BUILD)/firmware/nanopb

$(BUILD)/firmware/nanopb/pb.h:
	$(call show,GET,$(@D))sh packaging/make/sources.sh $(BUILD)/firmware nanopb

firmware-sizes: $(BUILD)/bytewright-gen $(NANOPB)/pb.h
	@CC='$(CC)' bash tests/firmware/sizes/table.sh $(abspath $< $(NANOPB) $(BUILD)/firmware/sizes)
