# What the fault tests need, and `make test-threads`.

.PHONY: test-threads

FAULTS := $(BUILD)/tests/faults
faults_CPPFLAGS = -DLOCALE_FOLDER='"$(FAULTS)"'
faults_LDLIBS = -pthread
faults_NEEDS = $(PROGRAMS) $(RUNTIME_LIBRARY) $(BUILD)/make-sample $(if $(SANITIZED),,$(FAULTS)/allocator.so)

# This arena takes the place of the library's. Each of its allocations is a malloc, and can fail.
$(FAULTS)/arena.o: runtime/core/blocks.c $(PUBLIC_HEADERS)
	$(COMPILE) -Iruntime/include -DBW_ARENA_EXACT

faults_LIBRARIES = $(FAULTS)/arena.o $(call objects,tests/formats/sample/sample.c) $(FAULTS)/generated/formats.a $(FORMATS_LIBRARY) \
    $(TEXT_LIBRARY) $(RUNTIME_LIBRARY)

$(FAULTS)/allocator.so: tests/faults/support_allocator.c
	$(call show,LINK,$@)mkdir -p $(@D) && $(CC) $(WARNINGS) $(POSIX) -shared -fPIC -o $@ $<

$(FAULTS)/suite: | $(FAULTS)/turkish_test
$(FAULTS)/turkish_test:
	$(call show,GEN,$@)mkdir -p $(@D) && localedef -i tr_TR -f ISO-8859-9 $@

test-threads:
	@$(MAKE) test SUITES=faults ONLY=threads SANITIZE=0 SANITIZED=1 faults_NEEDS= BUILD=$(BUILD)/threads \
	    CFLAGS='$(CFLAGS) -O1 -fsanitize=thread'
faults_NEEDS += $(BUILD)/bytewright-cc
