reference_NEEDS = $(BUILD)/bytewright-gen

# Like generated/, each page in docs/formats follows the schema of its name.
FORMAT_PAGES := $(wildcard docs/formats/*.md)
PAGE_SCHEMAS := $(filter $(FORMAT_PAGES:docs/formats/%.md=schemas/%.ksy),$(SCHEMAS))

all: $(if $(PAGE_SCHEMAS),$(BUILD)/format-pages.stamp)

$(BUILD)/format-pages.stamp: $(SCHEMAS) $(FORMAT_PAGES) $(GENERATOR_FILE)
	$(call show,GEN,docs/formats)$(BYTEWRIGHT_GEN) --emit markdown -o docs/formats $(PAGE_SCHEMAS) && \
	    mkdir -p $(@D) && touch $@
