# `make test-real` runs Kaitai's gallery schemas on real files; see docs/safety.md.

.PHONY: test-real

test-real: $(PROGRAMS)
	@test -d '$(KAITAI_FORMATS)' || { echo 'usage: make test-real KAITAI_FORMATS=DIR' >&2; exit 2; }
	@GALLERY='$(abspath $(KAITAI_FORMATS))' $(MAKE) $(BUILD)/results/real/files.sh
	@sh tests/harness/summary.sh $(BUILD)/results/real/files.sh

$(BUILD)/results/real/files.sh: tests/real/files.sh always
	$(RUN_TESTS)
