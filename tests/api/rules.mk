api_NEEDS = $(PROGRAMS) $(RUNTIME_LIBRARY) $(BUILD)/make-sample $(BUILD)/loader

# Lint needs the headers that the programs in data/ include.
api_SCHEMAS = $(wildcard tests/api/*.ksy tests/api/data/*.ksy)
