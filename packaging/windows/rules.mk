# `make windows` cross-builds the zip with MinGW; docs/systems.md describes it.

.PHONY: windows windows-programs

MINGW ?= x86_64-w64-mingw32
SOURCE_PACKAGES ?= $(BUILD)/sources
WINDOWS := $(BUILD)/windows
WINDOWS_NAME := bytewright-$(VERSION)-windows-x64
WINDOWS_PACKAGES := libyaml libcsv tcc

$(SOURCE_PACKAGES)/unpacked:
	$(call show,GET,$(@D))sh packaging/make/sources.sh $(@D) $(WINDOWS_PACKAGES) zlib && touch $@

$(WINDOWS)/libraries/built: packaging/make/libraries.sh $(SOURCE_PACKAGES)/unpacked
	$(call show,CC,$(@D))CC=$(MINGW)-gcc AR=$(MINGW)-ar sh $< $(SOURCE_PACKAGES) $(@D) $(WINDOWS_PACKAGES) && touch $@

# The stack is as large as on Linux. MinGW's own isnan would warn of a conversion.
windows-programs: $(BUILD)/bytewright-gen $(WINDOWS)/libraries/built
	+@$(MAKE) $(PARALLEL) $(WINDOWS)/bytewright.exe $(WINDOWS)/bytewright-gen.exe BUILD=$(WINDOWS) \
	    BYTEWRIGHT_GEN=$< CC=$(MINGW)-gcc AR=$(MINGW)-ar NM=$(MINGW)-nm PKG_CONFIG=false SCHEMA_COMPILER=tcc \
	    CPPFLAGS='-isystem $(WINDOWS)/libraries/include -Ios/windows -Wno-float-conversion' \
	    ICONV_LDLIBS=$(WINDOWS)/libos.a \
	    LDFLAGS='-L$(WINDOWS)/libraries/lib -static -s -Wl,--stack,8388608,--no-insert-timestamp'

windows: windows-programs $(BUILD)/make-sample
	$(call show,ZIP,$(BUILD)/$(WINDOWS_NAME).zip)sh packaging/windows/pack.sh $(WINDOWS) $(SOURCE_PACKAGES) \
	    $(WINDOWS_NAME) $(abspath $(BUILD))/$(WINDOWS_NAME).zip $(BUILD)/make-sample
