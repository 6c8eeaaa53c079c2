# Generates and compiles the C for a project's schemas, with GNU Make 3.81 or later:
#
#     BYTEWRIGHT_SCHEMAS = save.ksy
#     include $(shell pkg-config --variable=makefile bytewright)
#
#     CPPFLAGS += $(BYTEWRIGHT_CPPFLAGS)
#     LDLIBS += $(BYTEWRIGHT_LDLIBS)
#     game: game.o $(BYTEWRIGHT_OBJECTS)
#
# Included from a checkout, it builds the generator and the runtime too.

bytewright_here := $(dir $(lastword $(MAKEFILE_LIST)))
bytewright_goal := $(.DEFAULT_GOAL)

# These can be set before the include too.
BYTEWRIGHT_DIR ?= generated
BYTEWRIGHT_FLAGS ?=
BYTEWRIGHT_NAME_PREFIX ?=

BYTEWRIGHT_SOURCES = $(filter %.c,$(bytewright_files))
BYTEWRIGHT_OBJECTS = $(BYTEWRIGHT_SOURCES:.c=.o)
BYTEWRIGHT_CPPFLAGS = -I$(BYTEWRIGHT_DIR)
BYTEWRIGHT_LDLIBS = $(bytewright_runtime) $(bytewright_zlib) \
    $(if $(bytewright_iconv),$(call bytewright_iconv_for,$(CC)))

bytewright_iconv_for = $(if $(filter apple w64,$(subst -, ,$(shell $(1) -dumpmachine))),-liconv)

ifeq ($(strip $(BYTEWRIGHT_SCHEMAS)),)
$(error set BYTEWRIGHT_SCHEMAS before including bytewright.mk)
endif

ifeq ($(wildcard $(bytewright_here)make/checkout.mk),)
BYTEWRIGHT_PREFIX := $(abspath $(bytewright_here)../..)
BYTEWRIGHT_GEN ?= $(BYTEWRIGHT_PREFIX)/bin/bytewright-gen
BYTEWRIGHT_CPPFLAGS += -I$(BYTEWRIGHT_PREFIX)/include
bytewright_runtime = -L$(BYTEWRIGHT_PREFIX)/@LIB@ -lbytewright
bytewright_generator_file := $(wildcard $(BYTEWRIGHT_GEN))
else
include $(bytewright_here)make/checkout.mk
endif

bytewright_state := $(BYTEWRIGHT_DIR)/bytewright-state.mk
bytewright_command := $(strip $(BYTEWRIGHT_GEN) $(BYTEWRIGHT_FLAGS) \
    $(addprefix --prefix ,$(BYTEWRIGHT_NAME_PREFIX)) -o $(BYTEWRIGHT_DIR) $(BYTEWRIGHT_SCHEMAS))

# Make brings an included file up to date before anything else, and starts over if its date has
# changed. So headers exist before the first compile, also under -j, and unchanged files keep their
# dates. An old date gets it remade, and differs from the new one even in whole seconds.
bytewright_outdate = $(shell mkdir -p $(BYTEWRIGHT_DIR) && touch -t 197101010000 $(bytewright_state))

ifneq ($(filter-out clean distclean,$(or $(MAKECMDGOALS),all)),)
$(if $(wildcard $(bytewright_state)),,$(bytewright_outdate))
include $(bytewright_state)
ifndef MAKE_RESTARTS
ifneq ($(bytewright_made_by) $(bytewright_files),$(bytewright_command) $(wildcard $(bytewright_files)))
$(bytewright_outdate)
$(bytewright_state): bytewright-changed
endif
endif
endif
.PHONY: bytewright-changed

$(bytewright_state): $(BYTEWRIGHT_SCHEMAS) $(bytewright_generator_file)
	$(if $(bytewright_drop_in),$(BYTEWRIGHT_GEN) --emit runtime -o $(BYTEWRIGHT_DIR))
	$(bytewright_command) --depfile $@.d --depfile-target $@ --list-files > $@.files
	@files=$$(echo $$(sed -n 's/^output //p' $@.files)) && { \
	    echo 'bytewright_made_by := $(bytewright_command)'; \
	    echo "bytewright_files := $$files $(bytewright_drop_in)" | sed 's/ $$//'; \
	    for name in zlib iconv; do \
	        ! grep -q "^#include <bytewright/internal/$$name.h>" $$files || \
	            echo "bytewright_$$name := -l$${name%lib}"; \
	    done; \
	    cat $@.d; \
	} > $@.new && mv $@.new $@

$(BYTEWRIGHT_DIR)/%.o: $(BYTEWRIGHT_DIR)/%.c
	$(CC) $(BYTEWRIGHT_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) $(bytewright_sections) -MMD -MP -c -o $@ $<

-include $(wildcard $(BYTEWRIGHT_OBJECTS:.o=.d))

.DEFAULT_GOAL := $(bytewright_goal)
