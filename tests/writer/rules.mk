# The runner compiles each case's C in memory, as the tool does.
writer_NEEDS := $(BUILD)/tests/writer/run-cases

$(BUILD)/tests/writer/run-cases: $(call objects,$(wildcard tests/writer/runner/*.c)) $(ROUTE_tcc) $(ROUTE_LIBRARIES)
	$(LINK) $^ $(ROUTE_LDLIBS_tcc) $(TEXT_LDLIBS) $(LDLIBS)
