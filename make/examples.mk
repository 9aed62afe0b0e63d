# The examples, linked as a user's program is, and `make demo`.

EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))

.PHONY: examples demo
all: examples
examples: $(EXAMPLES)

$(BUILD)/examples/server: EXTRA_LIBS = -lmicrohttpd

$(EXAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $< $(LINK_SHARED) $(EXTRA_LIBS) -o $@

demo:
	@$(MAKE) --no-print-directory deps DEPS=build
	@echo "demo: building in $(BUILD)/"
	@$(MAKE) $(PARALLEL) --silent all
	@examples/demo $(BUILD)
