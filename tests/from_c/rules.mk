# `make fuzz-from-c` fuzzes --from-c, starting from the cases. It needs clang.

FUZZ_SECONDS ?= 300

$(BUILD)/fuzz-from-c/fuzzer: tests/from_c/fuzz/fuzz.c \
    $(wildcard $(addprefix generator/,from_c/*.[ch] schema/*.[ch] support/*.[ch]))
	$(call show,LINK,$@)mkdir -p $(@D)/corpus && clang -O1 -g -fsanitize=fuzzer $(SANITIZERS) \
	    $(call flags_for,generator/) -o $@ $(filter %.c,$^) -lyaml -lm

.PHONY: fuzz-from-c
fuzz-from-c: $(BUILD)/fuzz-from-c/fuzzer
	cp tests/from_c/cases/*.txt $(<D)/corpus
	cd $(<D) && ./fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 corpus
