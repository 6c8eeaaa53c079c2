# The runner compiles each case's C in memory, and exports the whole runtime to it.
CASE_SOURCES := $(filter-out %/main.c,$(wildcard tests/writer/runner/*.c))
CASE_LDLIBS = -rdynamic $(TEXT_LDLIBS) -ltcc -ldl -pthread $(LDLIBS)
writer_CPPFLAGS := -DRUNTIME_HEADERS='"runtime/include"'
writer_NEEDS := $(BUILD)/tests/writer/run-cases

$(BUILD)/tests/writer/run-cases: $(call objects,tests/writer/runner/main.c $(CASE_SOURCES) $(RUNTIME_SOURCES)) \
    $(TEXT_LIBRARY) $(OS_LIBRARY) $(GENERATOR_LIBRARY)
	$(LINK) $^ $(CASE_LDLIBS)
