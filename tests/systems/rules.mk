# The programs on other systems; see docs/systems.md.

.PHONY: test-windows test-musl check-macos

test-windows: windows $(PROGRAMS) $(BUILD)/make-sample
	@BUILD='$(abspath $(BUILD))' ZIP='$(BUILD)/$(WINDOWS_NAME).zip' CC='$(CC)' ONLY='$(ONLY)' PWSH='$(PWSH)' \
	    bash tests/systems/under_wine.sh

# $(call build_for,FOLDER,COMPILER,ARCHIVER,PACKAGES,PROGRAMS)
build_for = { [ -e $(1)/libraries/built ] || { CC='$(2)' AR='$(3)' sh packaging/make/libraries.sh $(SOURCE_PACKAGES) \
    $(1)/libraries $(4) && touch $(1)/libraries/built; }; } && \
    $(MAKE) $(PARALLEL) $(addprefix $(1)/,$(5)) BUILD=$(1) CC='$(2)' AR='$(3)' BYTEWRIGHT_GEN=$(BUILD)/bytewright-gen \
    PKG_CONFIG=false CPPFLAGS='-isystem $(1)/libraries/include' LDFLAGS=-L$(1)/libraries/lib

test-musl: $(BUILD)/bytewright-gen $(BUILD)/make-sample $(SOURCE_PACKAGES)/unpacked
	+@$(call build_for,$(BUILD)/musl,musl-gcc,$(AR),libyaml libcsv zlib tcc,bytewright bytewright-gen bytewright-cc)
	@BUILD='$(abspath $(BUILD))' ONLY='$(ONLY)' bash tests/systems/on_musl.sh

# zig has macOS's headers and its C library's symbols, but not those of libiconv.
ZIG ?= zig
MACOS_CC = $(ZIG) cc -target aarch64-macos
check-macos: $(BUILD)/bytewright-gen $(SOURCE_PACKAGES)/unpacked
	@mkdir -p $(BUILD)/macos/libraries/lib && cp tests/systems/libiconv.tbd $(BUILD)/macos/libraries/lib
	+@$(call build_for,$(BUILD)/macos,$(MACOS_CC),$(ZIG) ar,libyaml libcsv zlib,bytewright bytewright-gen)
