# Checks layout, clang-tidy's findings and clang's warnings. `make lint FILES='a.c b.h'` checks some.

.PHONY: lint lint-files format
.SECONDEXPANSION:

PERCENT := %
CLANG ?= clang
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
FILES ?= $(sort $(shell find $(wildcard bench examples generator os runtime tests text tool) -name '*.[ch]'))

lint:
	$(call show,LINT,layout)$(CLANG_FORMAT) --dry-run --Werror $(FILES)
	@$(MAKE) $(PARALLEL) --keep-going --output-sync lint-files

format:
	$(CLANG_FORMAT) -i $(FILES)

# `make windows` compiles what is for Windows alone, and `make firmware-sizes` what needs nanopb.
lint-files: $$(addprefix tidy/,$$(filter-out os/windows% tests/firmware/sizes/reply_nanopb.c,$$(filter %.c,$$(FILES)))) $(if $(filter file,$(origin FILES)),lint-generated)
	@:

tidy/%: $$($$(call suite_of,$$*)_STAMPS) $$(if $$(filter bench/$$(PERCENT) examples/$$(PERCENT),$$*),$(BUILD)/generated/stamp) always
	$(call show,LINT,$*)$(CLANG_TIDY) --quiet $* -- $(WARNINGS) -fno-caret-diagnostics $(call flags_for,$*)

lint-generated: $(BUILD)/generated/stamp always
	$(call show,LINT,generated)$(CLANG) $(WARNINGS) -Werror -fsyntax-only -Iruntime/include $(BUILD)/generated/*.c
