# `make bench`; docs/performance.md describes it.

.PHONY: bench

BENCH := $(BUILD)/bench
bench_objects = $(call objects,$(addprefix bench/,$(1) stopwatch.c))
bench_CPPFLAGS = -DGALLERY_FORMAT=monster_ref_format

# The system's own Python is the one that sees Debian's python3-construct.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
# $(call peer,HEADER,PROGRAM) is that program, if the C++ compiler finds the header.
peer = $(shell $(CXX) -E -x c++ -include $(1) /dev/null >/dev/null 2>&1 && echo $(BENCH)/$(2))

$(call objects,$(wildcard bench/*.c)): $(BUILD)/generated/stamp

$(BENCH)/time_binary: $(call bench_objects,time_binary.c hand_monster.c hand_oni.c) \
    $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(LDLIBS)

$(BENCH)/time_text: $(call bench_objects,time_text.c) $(FORMATS_LIBRARY) $(TEXT_LIBRARY) $(RUNTIME_LIBRARY)
	$(LINK) $^ $(TEXT_LDLIBS) $(LDLIBS)

$(BENCH)/peak: $(call objects,bench/peak.c)
	$(LINK) $^ $(LDLIBS)

$(BENCH)/time_rapidjson: bench/peers/time_rapidjson.cpp $(call bench_objects,) \
    $(FORMATS_LIBRARY) $(RUNTIME_LIBRARY)
	$(call show,CXX,$<)mkdir -p $(@D) && $(CXX) -Wall -Wextra -DNDEBUG $(CFLAGS) -Iruntime/include \
	    -I$(BUILD)/generated $(LDFLAGS) -o $@ $^ $(LDLIBS)

# On-Demand uses the processor's vector instructions only if it is compiled for them.
$(BENCH)/time_simdjson: bench/peers/time_simdjson.cpp $(call bench_objects,) $(RUNTIME_LIBRARY)
	$(call show,CXX,$<)mkdir -p $(@D) && $(CXX) -std=c++17 -Wall -Wextra -DNDEBUG $(CFLAGS) -march=native \
	    -Iruntime/include $(LDFLAGS) -o $@ $^ -lsimdjson $(LDLIBS)

bench:
	@$(MAKE) $(PARALLEL) $(bench_NEEDS) $(if $(filter-out binary,$(or $(PARTS),all)),\
	    $(PROGRAMS) $(BENCH)/peak $(BENCH)/time_text $(call peer,rapidjson/rapidjson.h,time_rapidjson) \
	    $(call peer,simdjson.h,time_simdjson))
	@CC='$(CC)' CFLAGS='$(CFLAGS)' KAITAI_FORMATS='$(KAITAI_FORMATS)' WAD='$(WAD)' ELF='$(ELF)' \
	    $(PYTHON) -B bench/driver/main.py $(if $(UPDATE),--update) '$(BUILD)' $(PARTS)
