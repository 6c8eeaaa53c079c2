# Finds, builds and runs the tests. tests/README.md says how to add one.

.PHONY: test results always

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
CHECK_LDLIBS = $(shell pkg-config --libs check)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

suites_with = $(sort $(patsubst tests/%/,%,$(dir $(wildcard $(addprefix tests/*/,$(1))))))
SUITES := $(call suites_with,*_test.c *_test.sh)

suite_of = $(word 2,$(subst /, ,$(filter tests/%,$(1))))
test_flags = -Itests/harness -Iruntime -I. -I$(BUILD)/tests/$(1)/generated -I$(BUILD)/generated $($(1)_CPPFLAGS)
suite_sources = $(wildcard tests/$(1)/*_test.c tests/$(1)/support*.c)
results_of = $(if $(wildcard tests/$(1)/*_test.c),$(BUILD)/results/$(1)/suite) \
    $(patsubst tests/%,$(BUILD)/results/%,$(wildcard tests/$(1)/*_test.sh))

-include $(wildcard tests/*/rules.mk)

define suite_rules
$(1)_SCHEMAS ?= $(wildcard tests/$(1)/*.ksy)
$(1)_LIBRARIES ?= $$(if $$($(1)_SCHEMAS),$(BUILD)/tests/$(1)/generated/formats.a) \
    $(FORMATS_LIBRARY) $(TEXT_LIBRARY) $(RUNTIME_LIBRARY) $(GENERATOR_LIBRARY)
$(1)_NEEDS ?= $(PROGRAMS) $(RUNTIME_LIBRARY) $(TEXT_LIBRARY)
$(1)_STAMPS = $$(patsubst %/formats.a,%/stamp,$$(filter %/formats.a,$$($(1)_LIBRARIES)))

$$(eval $$(call generate_folder,$(BUILD)/tests/$(1)/generated,$$($(1)_SCHEMAS)))

$(call objects,$(wildcard tests/$(1)/*.c)): $$($(1)_STAMPS)

$(BUILD)/tests/$(1)/suite: $(call objects,$(call suite_sources,$(1)) tests/harness/harness.c) $$($(1)_LIBRARIES)
	$$(LINK) $$^ $$($(1)_LDLIBS) $(TEXT_LDLIBS) $$(CHECK_LDLIBS) $$(LDLIBS)

$(BUILD)/results/$(1)/%.sh: tests/$(1)/%.sh $$($(1)_NEEDS) always
	$$(RUN_TESTS)
endef

# A run leaves its report in a file and never fails, so that every test gets its turn.
RUN_TESTS = $(call show,TEST,$<)mkdir -p $(@D) && BUILD='$(abspath $(BUILD))' CC='$(CC)' \
    CFLAGS='$(CFLAGS)' SANITIZED=$(SANITIZED) bash tests/harness/run.sh $< > $@ 2>&1

$(foreach name,$(filter-out harness,$(call suites_with,*.c *.ksy *_test.sh)),\
    $(eval $(call suite_rules,$(name))))

$(BUILD)/results/%/suite: $(BUILD)/tests/%/suite always
	$(RUN_TESTS)

RESULTS = $(foreach name,$(SUITES),$(call results_of,$(name)))
results: $(RESULTS)
	@:

SANITIZED_BUILD = BUILD=$(BUILD)/sanitized SANITIZED=1 CFLAGS='$(CFLAGS) -O0 -g1 -DBW_ARENA_EXACT $(SANITIZERS)'
SANITIZE ?= 1

test:
	@$(MAKE) $(PARALLEL) results
	$(if $(filter 1,$(SANITIZE)),@+$(MAKE) $(PARALLEL) results $(SANITIZED_BUILD))
	@sh tests/harness/summary.sh $(RESULTS) \
	    $(if $(filter 1,$(SANITIZE)),$(RESULTS:$(BUILD)/%=$(BUILD)/sanitized/%))

# One make runs all the suites that were asked for, as several would race to build the same files.
SUITE_GOALS = $(addprefix test-,$(SUITES))
.PHONY: $(SUITE_GOALS) chosen-suites
$(SUITE_GOALS): chosen-suites
	@:
chosen-suites:
	@$(MAKE) test SUITES='$(patsubst test-%,%,$(filter $(SUITE_GOALS),$(MAKECMDGOALS)))'
