# What the store's fuzzer and benchmark borrow from its tests.

$(BUILD)/fuzzers/chunk: $(call objects,tests/store/likeness.c)
$(BUILD)/bench/store: $(call objects,tests/store/clocks.c)
