# `make test-real` edits files of the standard formats, and with KAITAI_FORMATS=DIR also runs
# Kaitai's gallery on real files; see docs/safety.md.

.PHONY: test-real

real_results = $(BUILD)/results/real/standard.sh $(if $(KAITAI_FORMATS),$(BUILD)/results/real/files.sh)

test-real: $(PROGRAMS)
	@GALLERY='$(abspath $(KAITAI_FORMATS))' $(MAKE) $(real_results)
	@sh tests/harness/summary.sh $(real_results)

$(BUILD)/results/real/%.sh: tests/real/%.sh always
	$(RUN_TESTS)
