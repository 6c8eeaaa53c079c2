reference_NEEDS = $(BUILD)/bytewright-gen

# Like generated/, each page in docs/formats follows the schema of its name.
FORMAT_PAGES := $(wildcard docs/formats/*.md)
PAGE_SCHEMAS := $(filter $(FORMAT_PAGES:docs/formats/%.md=schemas/%.ksy),$(SCHEMAS))

all: $(if $(PAGE_SCHEMAS),$(BUILD)/format-pages.stamp)

$(BUILD)/format-pages.stamp: $(SCHEMAS) $(FORMAT_PAGES) $(GENERATOR_FILE)
	$(call show,GEN,docs/formats)$(BYTEWRIGHT_GEN) --emit markdown -o docs/formats $(PAGE_SCHEMAS) && \
	    mkdir -p $(@D) && touch $@

# `make test-imhex PLCLI=/path/to/plcli` has ImHex's evaluator judge the patterns.
.PHONY: test-imhex
test-imhex: $(PROGRAMS) $(BUILD)/make-sample
	@test -x '$(PLCLI)' || { echo 'usage: make test-imhex PLCLI=/path/to/plcli' >&2; exit 2; }
	@PLCLI='$(abspath $(PLCLI))' $(MAKE) $(BUILD)/results/reference/imhex.sh
	@sh tests/harness/summary.sh $(BUILD)/results/reference/imhex.sh
