# Installs, uninstalls and packs the project. The programs find the shipped schemas relative to
# themselves, so nothing is rebuilt for a prefix.

.PHONY: install install-generator install-runtime install-shared uninstall dist

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INSTALL ?= install

# Folders, relative to the prefix.
LIB := $(patsubst $(PREFIX)/%,%,$(LIBDIR))
DATA := share/bytewright
CMAKE := lib/cmake/bytewright
MAN := share/man/man1

check_prefix = $(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path))$\
    $(if $(filter /%,$(firstword $(LIB))),$(error LIBDIR must lie inside PREFIX))
installed = '$(check_prefix)$(DESTDIR)$(PREFIX)/$(1)'

define newline


endef

# Each part is a list of $(call ACTION,FOLDER,FILES,MODE) lines, which both directions share.
define generator_files
$(call $(1),bin,$(BUILD)/bytewright-gen$(EXE),755)
$(foreach folder,schemas $(SCHEMA_FOLDERS),$(call $(1),$(DATA)/$(folder),$(wildcard $(folder)/*.ksy),644)$(newline))
$(call $(1),$(MAN),packaging/bytewright-gen.1,644)
endef

define runtime_files
$(call $(1),$(LIB),$(RUNTIME_LIBRARY),644)
$(call $(1),include/bytewright,$(USER_HEADERS),644)
$(call $(1),include/bytewright/internal,$(INTERNAL_HEADERS),644)
$(call $(1),$(LIB)/pkgconfig,$(BUILD)/bytewright.pc,644)
$(call $(1),$(DATA),$(BUILD)/bytewright.mk,644)
$(call $(1),$(CMAKE),$(BUILD)/bytewright-config.cmake $(BUILD)/bytewright-config-version.cmake \
    packaging/cmake/bytewright-generate.cmake,644)
endef

define other_files
$(call $(1),bin,$(BUILD)/bytewright$(EXE),755)
$(call $(1),$(MAN),packaging/bytewright.1,644)
$(call $(1),$(LIB),$(TEXT_LIBRARY),644)
$(call $(1),$(LIB)/pkgconfig,$(BUILD)/bytewright-text.pc,644)
endef

# `-lbytewright` has to go on finding the archive, or programs would need the prefix to start. So the
# shared libraries are linked as -lbytewright-shared and -lbytewright-text-shared.
ABI := $(shell sed -n 's/.*define BW_ABI //p' runtime/include/bytewright/bytewright.h)
SHARED_ENDING := $(if $(APPLE),.$(ABI).dylib,.so.$(ABI))
SHARED_NAMES := libbytewright libbytewright-text
shared_link = $(call installed,$(LIB)/$(1)-shared$(if $(APPLE),.dylib,.so))
comma := ,
LINK_SHARED = $(LINK) -shared $(filter-out %/.,$^) \
    $(if $(APPLE),-Wl$(comma)-install_name$(comma)@rpath/$(@F),-Wl$(comma)-soname$(comma)$(@F))

$(BUILD)/libbytewright$(SHARED_ENDING): $(call members,$(RUNTIME_SOURCES))
	$(LINK_SHARED) $(RUNTIME_NEEDS) $(LDLIBS)

$(BUILD)/libbytewright-text$(SHARED_ENDING): $(call members,$(TEXT_SOURCES)) $(BUILD)/libbytewright$(SHARED_ENDING)
	$(LINK_SHARED) $(if $(APPLE),,-Wl$(comma)-rpath$(comma)'$$ORIGIN') $(TEXT_NEEDS) $(LDLIBS)

define shared_files
$(call $(1),$(LIB),$(SHARED_NAMES:%=$(BUILD)/%$(SHARED_ENDING)),755)
$(call $(1),$(LIB)/pkgconfig,$(BUILD)/bytewright-shared.pc $(BUILD)/bytewright-text-shared.pc,644)
endef

put_in = $(call show,PUT,$(call installed,$(1)))umask 022 && mkdir -p $(call installed,$(1)) && \
    $(INSTALL) -m $(3) $(2) $(call installed,$(1))
take_out = @rm -f $(foreach file,$(notdir $(2)),$(call installed,$(1)/$(file)))
sources_only = $(2)
needed_by = $(strip $(call $(1),sources_only))

# Removing it first gets past a copy that `sudo make install` left.
FILL_IN = @mkdir -p $(@D) && rm -f $@ && sed -e 's|@PREFIX@|$(subst &,\&,$(subst $() ,\\ ,$(PREFIX)))|g' \
    $(foreach name,VERSION LIB VARIANT SHARED_ENDING RUNTIME_NEEDS TEXT_NEEDS,-e 's|@$(name)@|$(strip $($(name)))|g') \
    $< > $@
VARIANT = $(findstring -shared,$(@F))

$(BUILD)/bytewright%: packaging/bytewright%.in always
	$(FILL_IN)

$(BUILD)/%-shared.pc: packaging/%.pc.in always
	$(FILL_IN)

$(BUILD)/bytewright.mk: packaging/bytewright.mk always
	$(FILL_IN)

install-generator: $(call needed_by,generator_files)
	$(call generator_files,put_in)

install-runtime: $(call needed_by,runtime_files)
	$(call runtime_files,put_in)

install-shared: $(call needed_by,shared_files)
	$(call shared_files,put_in)
	@$(foreach name,$(SHARED_NAMES),ln -sf $(name)$(SHARED_ENDING) $(call shared_link,$(name)) &&) :

install: install-generator install-runtime $(call needed_by,other_files) \
    $(if $(filter -static,$(LDFLAGS)),,$(if $(CAN_SHARE),install-shared))
	$(call other_files,put_in)

# A folder of ours stays if the user has put files in it.
uninstall:
	$(call generator_files,take_out)
	$(call runtime_files,take_out)
	$(call other_files,take_out)
	$(call shared_files,take_out)
	@rm -f $(foreach name,$(SHARED_NAMES),$(call shared_link,$(name)))
	@rmdir $(foreach folder,$(SCHEMA_FOLDERS:%=$(DATA)/%) $(DATA)/schemas $(DATA) include/bytewright/internal include/bytewright \
	    $(CMAKE),$(call installed,$(folder))) \
	    2>/dev/null || true

DIST := bytewright-$(VERSION)

dist:
	$(call show,TAR,$(BUILD)/$(DIST).tar.gz)mkdir -p $(BUILD) && \
	    tar -czf $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's|^|$(DIST)/|S' $(wildcard Makefile CMakeLists.txt meson.build *.md LICENSE .ci .clang-* .gitignore \
	    bench docs examples generated generator os packaging runtime schemas tests text tool)
