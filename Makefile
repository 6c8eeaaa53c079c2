BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
GENERATOR := $(wildcard generator/*.c generator/*/*.c)
RUNTIME := $(wildcard runtime/core/*.c runtime/features/*.c runtime/print/*.c)

all: $(BUILD)/bytewright-gen $(BUILD)/libbytewright.a

$(BUILD)/bytewright-gen: $(call objects,$(GENERATOR))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lyaml

$(BUILD)/libbytewright.a: $(call objects,$(RUNTIME))
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(WARNINGS) -Igenerator -Iruntime/include $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(call objects,$(GENERATOR) $(RUNTIME)))
