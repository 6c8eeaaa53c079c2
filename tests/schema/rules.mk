schema_LIBRARIES = $(GENERATOR_LIBRARY)
schema_NEEDS = $(BUILD)/bytewright-gen
schema_LDLIBS = -Wl,--wrap=calloc
