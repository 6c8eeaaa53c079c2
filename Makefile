# Builds bytewright. docs/building.md lists the targets and variables.

BUILD ?= build
CFLAGS ?= -O2 -g

all:

# `setup` has to finish before anything else looks for compilers and libraries.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
$(OTHER_GOALS): setup
	@:
setup:
	@CC='$(CC)' CXX='$(CXX)' sh packaging/make/setup.sh $(OTHER_GOALS)
	$(if $(OTHER_GOALS),@$(MAKE) --no-print-directory $(OTHER_GOALS))
else

.PHONY: all generator runtime clean archive-folder
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

VERSION := $(shell sed -n 's/.*define BW_VERSION "\(.*\)"/\1/p' runtime/include/bytewright/bytewright.h)
WARNINGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow
include packaging/make/system.mk
TEXT_LDLIBS := $(TEXT_NEEDS) $(RUNTIME_NEEDS)

# `make V=1` shows whole commands.
show = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,printf '  %-4s %s\n' $(1) $(2);))

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
sources_in = $(sort $(wildcard $(foreach depth,/*.c /*/*.c /*/*/*.c,$(addsuffix $(depth),$(1)))))

GENERATOR_SOURCES := $(call sources_in,generator)
# `make runtime WITHOUT='iconv zlib'` serves a target that lacks those libraries.
LEFT_OUT := $(patsubst %,runtime/features/%.c,$(WITHOUT) $(if $(filter iconv,$(WITHOUT)),encoding))
RUNTIME_SOURCES := $(filter-out $(LEFT_OUT),$(call sources_in,runtime))
TEXT_SOURCES := $(call sources_in,text)
OS_SOURCES := os/generator_host.c os/common.c $(sort $(wildcard os/$(SYSTEM)*.c))
USER_HEADERS := $(sort $(wildcard runtime/include/bytewright/*.h))
INTERNAL_HEADERS := $(sort $(wildcard runtime/include/bytewright/internal/*.h))
PUBLIC_HEADERS := $(USER_HEADERS) $(INTERNAL_HEADERS)
# The built-in formats, what only they import, and the formats that the tool compiles as it runs.
SCHEMAS := $(sort $(wildcard schemas/*.ksy))
STANDARD_SCHEMAS := $(sort $(wildcard schemas/standard/*.ksy))
SCHEMA_PARTS := $(filter-out $(STANDARD_SCHEMAS),$(sort $(wildcard schemas/*/*.ksy)))
SCHEMA_FOLDERS := $(sort $(patsubst %/,%,$(dir $(SCHEMA_PARTS) $(STANDARD_SCHEMAS))))

GENERATOR_LIBRARY := $(BUILD)/libgenerator.a
RUNTIME_LIBRARY := $(BUILD)/libbytewright.a
TEXT_LIBRARY := $(BUILD)/libbytewright-text.a
OS_LIBRARY := $(BUILD)/libos.a
FORMATS_LIBRARY := $(BUILD)/generated/formats.a
PROGRAMS := $(BUILD)/bytewright-gen$(EXE) $(BUILD)/bytewright$(EXE)

# A cross build names a generator that runs on the build machine.
BYTEWRIGHT_GEN ?= $(BUILD)/bytewright-gen$(EXE)
GENERATOR_FILE := $(if $(findstring /,$(BYTEWRIGHT_GEN)),$(BYTEWRIGHT_GEN))

all: $(PROGRAMS) runtime $(TEXT_LIBRARY) $(BUILD)/generated.copied $(BUILD)/drop-in/checked
generator: $(BUILD)/bytewright-gen$(EXE)
runtime: $(RUNTIME_LIBRARY)

clean:
	rm -rf $(BUILD)

# The flags of a source file. The core runtime is plain C11, and a linker may drop any function.
flags_for = -Iruntime/include $(LIBRARY_CPPFLAGS) \
    $(if $(filter runtime/% text/%,$(1)),$(MOVABLE)) \
    $(if $(filter $(RUNTIME_SOURCES),$(1)),-ffunction-sections,$(POSIX)) \
    $(if $(filter generator/% os/% tool/% tests/%,$(1)),-Igenerator/include -Ios) \
    $(if $(filter-out generator/main.c,$(filter generator/% tests/%,$(1))),-Igenerator) \
    $(if $(filter text/%,$(1)),-Iruntime) \
    $(if $(filter tool/%,$(1)),-Itool) \
    $(if $(filter bench/% examples/%,$(1)),-I$(BUILD)/generated $($(firstword $(subst /, ,$(1)))_CPPFLAGS)) \
    $(if $(filter tests/%,$(1)),$(call test_flags,$(call suite_of,$(1))))

COMPILE = $(call show,CC,$<)mkdir -p $(@D) && $(CC) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(call show,LINK,$@)mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@
ARCHIVE = $(call show,AR,$@)mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/objects/%.o: %.c
	$(COMPILE) $(call flags_for,$<)

# A library depends on its folders too, so that it notices a file that has gone.
folders_of = $(sort $(addsuffix .,$(dir $(1))))
members = $(call objects,$(1)) $(call folders_of,$(1))

$(BUILD)/objects/runtime_sources.c: packaging/make/embed.sh $(wildcard runtime/*/. runtime/*/*.[ch]) \
    $(PUBLIC_HEADERS) $(call folders_of,$(PUBLIC_HEADERS))
	$(call show,GEN,$@)mkdir -p $(@D) && sh $< runtime > $@

$(BUILD)/objects/runtime_sources.o: $(BUILD)/objects/runtime_sources.c generator/drop_in.h
	$(COMPILE) $(call flags_for,generator/)

$(GENERATOR_LIBRARY): $(call members,$(filter-out generator/main.c,$(GENERATOR_SOURCES))) \
    $(BUILD)/objects/runtime_sources.o
	$(ARCHIVE)

$(RUNTIME_LIBRARY): $(call members,$(RUNTIME_SOURCES))
	$(ARCHIVE)

$(TEXT_LIBRARY): $(call members,$(TEXT_SOURCES))
	$(ARCHIVE)

$(OS_LIBRARY): $(call members,$(OS_SOURCES))
	$(ARCHIVE)

# Both programs look for the shipped schemas in this link, when they are not installed.
$(BUILD)/schemas:
	@mkdir -p $(@D) && ln -sfn '$(CURDIR)/schemas' $@

$(BUILD)/bytewright-gen$(EXE): $(call objects,generator/main.c) $(OS_LIBRARY) $(GENERATOR_LIBRARY) | $(BUILD)/schemas
	$(LINK) $^ $(GENERATOR_NEEDS) $(LDLIBS)

# $(call generate_folder,FOLDER,SCHEMAS) makes the rules for FOLDER/stamp, which stands for the C
# generated there, and for FOLDER/formats.a. Files are named by ids that only the generator knows,
# so a second make compiles whatever it wrote.
define generate_folder
$(1)/stamp: $(2) $(SCHEMAS) $(SCHEMA_PARTS) $(call folders_of,$(2)) $(GENERATOR_FILE)
	$$(call show,GEN,$(1))rm -rf $(1)/new && mkdir -p $(1)/new && \
	    $(if $(2),$(BYTEWRIGHT_GEN) --trace -I schemas -o $(1)/new $(2) &&) \
	    sh packaging/make/mirror.sh $(1)/new $(1) && rm -r $(1)/new && touch $$@

$(1)/formats.a: $(1)/stamp $(PUBLIC_HEADERS)
	+@$$(MAKE) archive-folder FOLDER=$(1)
endef

ifdef FOLDER
archive-folder: $(patsubst %.c,%.o,$(wildcard $(FOLDER)/*.c))
	@rm -f $(FOLDER)/formats.a && $(AR) qcs $(FOLDER)/formats.a $^

$(FOLDER)/%.o: $(FOLDER)/%.c
	$(COMPILE) -Iruntime/include

-include $(wildcard $(FOLDER)/*.d)
endif

$(eval $(call generate_folder,$(BUILD)/generated,$(SCHEMAS)))

# The runtime's files are also compiled as one, so no two may give a static name to different things.
$(BUILD)/drop-in/checked: $(GENERATOR_FILE)
	$(call show,CC,$(@D)/bytewright.c)rm -rf $(@D) && $(BYTEWRIGHT_GEN) --emit runtime -o $(@D) && \
	    $(CC) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -I$(@D) -fsyntax-only $(@D)/bytewright.c && touch $@

# Nothing is built from generated/, so `make test` can tell when the committed copy is stale.
$(BUILD)/generated.copied: $(BUILD)/generated/stamp $(wildcard generated/. generated/*) \
    $(if $(wildcard generated/.),,generated/.)
	$(call show,COPY,generated)sh packaging/make/mirror.sh $(BUILD)/generated generated '*_trace.c' && touch $@

generated/.:
	@mkdir -p generated

include packaging/make/tool.mk
include packaging/install.mk
include packaging/windows/rules.mk
include tests/harness/tests.mk
include bench/rules.mk
include examples/rules.mk
include tests/harness/lint.mk

-include $(wildcard $(addprefix $(BUILD)/,registry.d objects/*.d objects/*/*.d objects/*/*/*.d objects/*/*/*/*.d objects/*/*/*/*/*.d))

endif
