# `make bench` runs the benchmarks one at a time; BENCHES="name ..." picks some.
#
# bench/NAME.c or bench/NAME.cpp is a program, linked with the files in bench/NAME/, bench/support,
# the toolkit and the shared library. For more: `$(BUILD)/bench/NAME: EXTRA_LIBS = ...`.

ALL_BENCHES := $(sort $(basename $(notdir $(wildcard bench/*.c bench/*.cpp))))
BENCHES ?= $(ALL_BENCHES)
BENCH_SUPPORT := $(call objects,$(wildcard bench/support/*.c))
ALL_CXXFLAGS = -std=gnu++17 -pthread $(WARNINGS) $(SANITIZER_FLAGS) $(PART_CFLAGS) $(CXXFLAGS)

bench_objects = $(patsubst %,$(BUILD)/obj/%.o,\
	$(basename $(wildcard $(foreach suffix,c cpp,bench/$1.$(suffix) bench/$1/*.$(suffix)))))

.PHONY: bench bench-programs

bench:
	$(if $(filter-out $(ALL_BENCHES),$(BENCHES)),$(error BENCHES may name: $(ALL_BENCHES)))
	@$(MAKE) --no-print-directory deps DEPS="build bench"
	@$(MAKE) $(PARALLEL) --silent bench-programs
	@status=0; for name in $(BENCHES); do \
		PATH="$(abspath $(BUILD)/bin):$$PATH" $(BUILD)/bench/$$name || status=1; \
	done; exit $$status

bench-programs: all $(BENCHES:%=$(BUILD)/bench/%)

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(ALL_CPPFLAGS) $(ALL_CXXFLAGS) -MMD -MP -c $< -o $@

$(foreach name,$(ALL_BENCHES),$(eval $(BUILD)/bench/$(name): $(call bench_objects,$(name))))

$(ALL_BENCHES:%=$(BUILD)/bench/%): $(BENCH_SUPPORT) $(TOOLKIT) $(SHARED_LIBRARY)
	@mkdir -p $(@D)
	$(CXX) $(ALL_LDFLAGS) $(filter %.o,$^) $(filter-out $(TOOLKIT),$(filter %.a,$^)) \
		-Wl,--as-needed $(filter-out $(STATIC_LIBRARY),$(TOOLKIT_LIBS)) $(LINK_SHARED) \
		$(EXTRA_LIBS) -o $@
