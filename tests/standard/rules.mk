# Lint needs the headers that from_nothing.c includes. The test generates its own.

standard_SCHEMAS = $(wildcard schemas/standard/*.ksy)
