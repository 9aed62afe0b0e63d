# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS; FUZZERS="name ..." picks some.
#
# tests/fuzz/NAME.c is a target and tests/fuzz/seeds/NAME/ holds its seeds. It is linked with the
# toolkit and the library's objects, inner names included. For more, give $(BUILD)/fuzzers/NAME
# further objects as prerequisites, or EXTRA_LIBS. What it finds is kept beside the program.

ALL_FUZZERS := $(sort $(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZERS ?= $(ALL_FUZZERS)
FUZZ_SECONDS ?= 30
FUZZ_SEED ?= 1
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_FLAGS = -seed=$(FUZZ_SEED) -max_total_time=$(FUZZ_SECONDS) -timeout=10 -rss_limit_mb=2048 \
	-malloc_limit_mb=1024
FUZZ_LIBRARY := $(BUILD)/obj/fuzzed-library.a

.PHONY: fuzz fuzz-runs

fuzz:
	$(if $(filter-out $(ALL_FUZZERS),$(FUZZERS)),$(error FUZZERS may name: $(ALL_FUZZERS)))
	@$(MAKE) $(PARALLEL) --silent fuzz-runs BUILD=$(FUZZ_BUILD) CC=clang CFLAGS="-O1 -g" \
		SANITIZE=fuzzer-no-link,address,undefined

fuzz-runs: $(FUZZERS:%=fuzz-run-%)

fuzz-run-%: $(BUILD)/fuzzers/%
	mkdir -p $<.corpus
	$< $(FUZZ_FLAGS) -artifact_prefix=$<. $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
		$<.corpus $(wildcard tests/fuzz/seeds/$*) >$<.log 2>&1 || { tail -n 80 $<.log; exit 1; }
	echo "fuzz $*: $$(grep '^Done' $<.log), no findings"

$(FUZZ_LIBRARY): $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

$(ALL_FUZZERS:%=$(BUILD)/fuzzers/%): $(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(TOOLKIT) \
		$(FUZZ_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer $(filter %.o,$^) \
		$(filter-out $(TOOLKIT) $(FUZZ_LIBRARY),$(filter %.a,$^)) \
		$(patsubst $(STATIC_LIBRARY),$(FUZZ_LIBRARY),$(TOOLKIT_LIBS)) $(EXTRA_LIBS) -o $@
