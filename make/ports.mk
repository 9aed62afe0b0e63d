# The library on other platforms: `make check-aarch64` and `make check-old-x86` under qemu-user, and
# `make check-musl`.

AARCH64_ROOT := $(abspath $(BUILD)/aarch64-root)
AARCH64_LIBDIRS := $(addprefix $(AARCH64_ROOT)/,usr/lib/aarch64-linux-gnu lib/aarch64-linux-gnu)
MUSL_BUILD := $(BUILD)/musl

.PHONY: check-aarch64 check-old-x86 check-musl

$(AARCH64_ROOT)/usr:
	make/unpack-packages arm64 $(AARCH64_ROOT) libcmocka-dev libcmocka0 uuid-dev libuuid1

check-aarch64: | $(AARCH64_ROOT)/usr
	@TEST_EMULATOR=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu \
	$(MAKE) --no-print-directory check-library BUILD=$(BUILD)/aarch64 \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar OBJCOPY=aarch64-linux-gnu-objcopy \
		CPPFLAGS=-I$(AARCH64_ROOT)/usr/include \
		LDFLAGS="$(foreach dir,$(AARCH64_LIBDIRS),-L$(dir) -Wl,-rpath,$(dir))"

# A processor without lzcnt finds buckets another way.
check-old-x86:
	@TEST_EMULATOR=qemu-x86_64 QEMU_CPU=Nehalem \
	$(MAKE) --no-print-directory check-library TESTS="writer/kinds model/statistics"

# Debian has no kernel headers or libuuid for musl. The headers suit any C library. So does the
# static libuuid, but for one call to glibc in code that we do not reach; it cannot go into a shared
# library, so the program that proves the build is static.
check-musl:
	@$(MAKE) $(PARALLEL) --silent library BUILD=$(MUSL_BUILD) CC=musl-gcc LIBRARY_LIBS= \
		CPPFLAGS="-idirafter /usr/include -idirafter /usr/include/$$($(CC) -print-multiarch)"
	musl-gcc -static -Ilibperfdata/include examples/collector.c $(MUSL_BUILD)/lib/libperfdata.a \
		$$($(CC) -print-file-name=libuuid.a) -Wl,--defsym=__fprintf_chk=abort \
		-o $(MUSL_BUILD)/collector
	$(MUSL_BUILD)/collector | grep '^cycle  *20 '
