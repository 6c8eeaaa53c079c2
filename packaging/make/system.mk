# What the build has to know about the target: its kind, and where its libraries are.

MACHINE := $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))
APPLE := $(filter apple macos% darwin%,$(MACHINE))
SYSTEM := $(if $(filter mingw32 windows,$(MACHINE)),windows,posix)
EXE := $(if $(filter windows,$(SYSTEM)),.exe)
NM ?= nm
PKG_CONFIG ?= pkg-config

POSIX := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64

# Firmware has no loader, and on Windows all code can be moved.
CAN_SHARE := $(or $(APPLE),$(filter linux freebsd% netbsd% openbsd%,$(MACHINE)))
MOVABLE := $(if $(CAN_SHARE),-fPIC $(if $(APPLE),,-fno-semantic-interposition))

# libcsv has no file for pkg-config, and Homebrew's prefix is not always searched.
BREW := $(if $(APPLE),$(shell brew --prefix 2>/dev/null))
library = $(or $(strip $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)),$(2))
LIBRARY_CPPFLAGS := $(foreach name,yaml-0.1 zlib,$(shell $(PKG_CONFIG) --cflags $(name) 2>/dev/null)) \
    $(BREW:%=-I%/include)
YAML_LDLIBS := $(call library,yaml-0.1,-lyaml)
ZLIB_LDLIBS := $(call library,zlib,-lz)
ICONV_LDLIBS ?= $(if $(APPLE)$(filter windows,$(SYSTEM)),-liconv)

# What each part has to be linked with.
GENERATOR_NEEDS := $(YAML_LDLIBS) $(ICONV_LDLIBS) -lm $(if $(filter posix,$(SYSTEM)),-ldl)
RUNTIME_NEEDS := $(if $(filter zlib,$(WITHOUT)),,$(ZLIB_LDLIBS)) $(if $(filter iconv,$(WITHOUT)),,$(ICONV_LDLIBS))
TEXT_NEEDS := $(strip $(BREW:%=-L%/lib) $(YAML_LDLIBS) -lcsv $(ICONV_LDLIBS) -lm)
