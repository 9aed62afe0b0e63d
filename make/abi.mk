# `make abi-check` fails if the shared library would break a program built against the baseline.
# After adding to the API, `make abi-baseline` makes the addition part of the promise. A member
# appended to a struct that carries its size is safe, but is reported too: the suppression that
# abidiff 2.2 has for that would also hide members that change places.

ABI_BASELINE := libperfdata/abi/x86_64.xml
ABI_NOW := $(BUILD)/abi.xml

.PHONY: abi-check abi-baseline

$(ABI_NOW): $(SHARED_LIBRARY)
	abidw --headers-dir libperfdata/include --drop-private-types --exported-interfaces-only \
		--drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs \
		--type-id-style hash --out-file $@ $<

abi-check: $(ABI_NOW)
	abidiff --no-added-syms $(ABI_BASELINE) $<
	@echo "abi-check: compatible with $(ABI_BASELINE)"

abi-baseline: $(ABI_NOW)
	cp $< $(ABI_BASELINE)
