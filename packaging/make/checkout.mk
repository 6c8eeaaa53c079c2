# The part of bytewright.mk for a checkout, such as a git submodule. It builds the generator for the
# build machine, and takes the runtime from it as one more generated file.

BYTEWRIGHT_HOST_CC ?= cc
BYTEWRIGHT_HOST_CFLAGS ?=

bytewright_root := $(patsubst %packaging/,%,$(bytewright_here))
bytewright_host := $(BYTEWRIGHT_DIR)/host
bytewright_windows := $(findstring mingw,$(shell $(BYTEWRIGHT_HOST_CC) -dumpmachine))
bytewright_built := $(bytewright_host)/bytewright-gen$(if $(bytewright_windows),.exe)

BYTEWRIGHT_GEN ?= $(bytewright_built)
bytewright_generator_file := $(or $(filter $(bytewright_built),$(BYTEWRIGHT_GEN)),$(wildcard $(BYTEWRIGHT_GEN)))
bytewright_drop_in := $(BYTEWRIGHT_DIR)/bytewright.c
$(BYTEWRIGHT_DIR)/bytewright.o: bytewright_sections := -ffunction-sections -fdata-sections

bytewright_find = $(shell find $(addprefix $(bytewright_root),$(1)) -name '[!.]*.$(2)')
bytewright_yaml = $(shell pkg-config --$(1) yaml-0.1 2>/dev/null)
bytewright_host_objects := $(patsubst $(bytewright_root)%.c,$(bytewright_host)/%.o,\
    $(filter-out $(bytewright_root)os/$(if $(bytewright_windows),posix,windows)%,\
    $(call bytewright_find,generator os,c)))
bytewright_host_compile = $(BYTEWRIGHT_HOST_CC) -std=c11 $(BYTEWRIGHT_HOST_CFLAGS) \
    -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
    -DBW_SCHEMA_DIR='"$(bytewright_root)schemas"' $(call bytewright_yaml,cflags) \
    $(addprefix -I$(bytewright_root),generator generator/include os runtime/include \
    $(if $(bytewright_windows),os/windows))

$(bytewright_host)/%.o: $(bytewright_root)%.c
	@mkdir -p $(@D) && $(bytewright_host_compile) -MMD -MP -c -o $@ $<

$(bytewright_built): $(bytewright_host_objects) $(call bytewright_find,runtime,[ch])
	@sh $(bytewright_root)packaging/make/embed.sh $(bytewright_root)runtime > $(@D)/runtime_sources.c
	@$(bytewright_host_compile) -o $@ $(@D)/runtime_sources.c $(filter %.o,$^) \
	    $(or $(call bytewright_yaml,libs),-lyaml) -lm \
	    $(if $(bytewright_windows),,-ldl $(call bytewright_iconv_for,$(BYTEWRIGHT_HOST_CC)))

-include $(wildcard $(bytewright_host_objects:.o=.d))
