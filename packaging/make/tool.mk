# The `bytewright` command, and the two routes by which it compiles a schema as it runs.

# `tcc` needs the libtcc of Debian 12, or one with the same interface. Only x86-64 is tested.
HAS_LIBTCC := $(and $(filter x86_64 amd64,$(MACHINE)),$(if $(APPLE),,yes),$(shell \
    echo 'void *p = TCC_RELOCATE_AUTO;' | \
    $(CC) $(CPPFLAGS) -include libtcc.h -fsyntax-only -x c - 2>/dev/null && echo yes))
SCHEMA_COMPILER ?= $(if $(HAS_LIBTCC),tcc,cc)

ROUTE_SOURCES := $(call sources_in,tool/compile/cc tool/compile/tcc)
TOOL_SOURCES := $(filter-out $(ROUTE_SOURCES),$(call sources_in,tool))

# What a program links to have code_load, of tool/compile/loading.h. A shared library finds the runtime
# among the program's own symbols, so for `cc` all of it has to be there.
route_objects = $(call objects,$(call sources_in,tool/compile/$(1)) tool/compile/units.c tool/compile/scratch.c)
ROUTE_tcc := $(call route_objects,tcc) $(BUILD)/objects/runtime_symbols.o $(BUILD)/objects/inline_symbols.o
ROUTE_cc := $(call route_objects,cc) $(call objects,$(RUNTIME_SOURCES))
ROUTE_LDLIBS_tcc := -ltcc $(if $(filter posix,$(SYSTEM)),-ldl -pthread)
ROUTE_LDLIBS_cc := -rdynamic -ldl
ROUTE_LIBRARIES := $(TEXT_LIBRARY) $(RUNTIME_LIBRARY) $(OS_LIBRARY) $(GENERATOR_LIBRARY)

$(BUILD)/objects/runtime_symbols.c: packaging/make/symbols.sh $(RUNTIME_LIBRARY)
	$(call show,GEN,$@)NM='$(NM)' sh $^ > $@

# Its declarations are not the true ones, which link-time optimisation would see.
$(BUILD)/objects/runtime_symbols.o: $(BUILD)/objects/runtime_symbols.c tool/compile/tcc/symbols.h
	$(COMPILE) -Itool -fno-lto

$(BUILD)/objects/inline_symbols.c: packaging/make/inlines.sh $(PUBLIC_HEADERS)
	$(call show,GEN,$@)mkdir -p $(@D) && PREPROCESS='$(CC) $(WARNINGS) -Iruntime/include -E -x c' sh $^ > $@

$(BUILD)/objects/inline_symbols.o: $(BUILD)/objects/inline_symbols.c tool/compile/tcc/symbols.h
	$(COMPILE) -Itool -Iruntime/include

$(BUILD)/registry.c: packaging/make/registry.sh tool/commands/. $(BUILD)/generated/stamp
	$(call show,GEN,$@)sh $< $(BUILD)/generated $(SCHEMAS) $(SCHEMA_PARTS) > $@

$(BUILD)/registry.o: $(BUILD)/registry.c
	$(COMPILE) $(call flags_for,tool/)

# $(call link_tool,PROGRAM,ROUTE)
define link_tool
$(1): $(call objects,$(TOOL_SOURCES)) $(ROUTE_$(2)) $(BUILD)/registry.o $(FORMATS_LIBRARY) $(ROUTE_LIBRARIES) \
    | $(BUILD)/schemas
	$$(LINK) $$(filter %.o %.a,$$^) $(ROUTE_LDLIBS_$(2)) $(TEXT_LDLIBS) $$(LDLIBS)
endef

$(eval $(call link_tool,$(BUILD)/bytewright$(EXE),$(SCHEMA_COMPILER)))

# A change of route links the program again.
$(BUILD)/bytewright$(EXE): $(BUILD)/route.$(SCHEMA_COMPILER)
$(BUILD)/route.tcc $(BUILD)/route.cc:
	@mkdir -p $(@D) && rm -f $(BUILD)/route.* && touch $@
