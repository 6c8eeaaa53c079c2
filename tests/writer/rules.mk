# The runner compiles each case's C in memory, as the tool does.
writer_NEEDS := $(PROGRAMS) $(BUILD)/tests/writer/run-cases

$(BUILD)/tests/writer/run-cases: $(call objects,$(wildcard tests/writer/runner/*.c)) $(ROUTE_tcc) $(ROUTE_LIBRARIES)
	$(LINK) $^ $(ROUTE_LDLIBS_tcc) $(TEXT_LDLIBS) $(LDLIBS)

# `make mutants` compiles a copy of the runtime once, with a switch at each guard.
.PHONY: mutants
MUTANTS := $(BUILD)/mutants
MUTATED := $(wildcard $(addprefix runtime/,core/*.[ch] features/*.[ch] placement/*.[ch])) $(INTERNAL_HEADERS)
writer_objects = $(call objects,$(addprefix tests/writer/,$(1)))

$(MUTANTS)/mutate: $(call writer_objects,mutants/mutate.c mutants/c_file.c runner/process.c) $(GENERATOR_LIBRARY)
	$(LINK) $^ $(LDLIBS)

# The cases' code gets that copy's headers, and the function that is the switch.
$(MUTANTS)/list: $(MUTANTS)/mutate $(MUTATED) $(RUNTIME_LIBRARY) $(call writer_objects,mutants/hunt.c)
	$(call show,GEN,$@)rm -rf $(@D)/runtime && cp -R runtime $(@D) && $< $(@D) $(MUTATED) > $@
	@sh packaging/make/embed.sh $(@D)/runtime > $(@D)/sources.c
	@PREPROCESS='$(CC) -I$(@D)/runtime/include -E -x c' sh packaging/make/inlines.sh \
	    $(addprefix $(@D)/,$(PUBLIC_HEADERS)) > $(@D)/inlines.c
	@cp $(RUNTIME_LIBRARY) $(@D)/lent.a && $(AR) q $(@D)/lent.a $(lastword $^) && \
	    sh packaging/make/symbols.sh $(@D)/lent.a > $(@D)/symbols.c

$(MUTANTS)/hunt: $(MUTANTS)/list $(call writer_objects,mutants/hunt.c) $(call route_objects,tcc) \
    $(call objects,$(filter-out %/main.c,$(wildcard tests/writer/runner/*.c))) $(ROUTE_LIBRARIES)
	$(LINK) -O0 -w -I$(@D)/runtime/include -Igenerator -Igenerator/include -Itool \
	    $(addprefix $(@D)/,sources.c symbols.c inlines.c $(filter %.c,$(MUTATED))) $(filter-out $<,$^) \
	    $(ROUTE_LDLIBS_tcc) $(TEXT_LDLIBS) $(LDLIBS)

mutants: $(MUTANTS)/hunt
	@mkdir -p $(MUTANTS)/scratch && TMPDIR=$(MUTANTS)/scratch \
	    $< $(MUTANTS)/list tests/writer/mutants/excuses.txt tests/writer/*/*.case
