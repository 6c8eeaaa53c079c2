tool_NEEDS = $(PROGRAMS) $(BUILD)/make-sample $(BUILD)/bytewright-cc

# The tool as it is built where there is no libtcc.
$(eval $(call link_tool,$(BUILD)/bytewright-cc,cc))
