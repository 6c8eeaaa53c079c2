docs_NEEDS =
