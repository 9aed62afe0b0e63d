# The library on other platforms: `make check-aarch64` under qemu-user, and `make check-musl`.

PORT_TESTS ?= writer
AARCH64_ROOT := $(abspath $(BUILD)/aarch64-root)
AARCH64_LIBDIRS := $(addprefix $(AARCH64_ROOT)/,usr/lib/aarch64-linux-gnu lib/aarch64-linux-gnu)
MUSL_BUILD := $(BUILD)/musl

.PHONY: check-aarch64 check-musl

$(AARCH64_ROOT)/usr:
	make/unpack-packages arm64 $(AARCH64_ROOT) libcmocka-dev libcmocka0 uuid-dev libuuid1

check-aarch64: | $(AARCH64_ROOT)/usr
	@TEST_EMULATOR=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu \
	$(MAKE) --no-print-directory check-library BUILD=$(BUILD)/aarch64 \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar OBJCOPY=aarch64-linux-gnu-objcopy \
		CPPFLAGS=-I$(AARCH64_ROOT)/usr/include \
		LDFLAGS="$(foreach dir,$(AARCH64_LIBDIRS),-L$(dir) -Wl,-rpath,$(dir))"

# Debian has no kernel headers or libuuid for musl. The headers suit any C library, and so do the
# two objects of the static libuuid that we use.
check-musl:
	@$(MAKE) $(PARALLEL) --silent $(MUSL_BUILD)/examples/collector BUILD=$(MUSL_BUILD) CC=musl-gcc \
		CPPFLAGS="-idirafter /usr/include -idirafter /usr/include/$$($(CC) -print-multiarch)" \
		LIBRARY_LIBS="$$($(CC) -print-file-name=libuuid.a)"
	$(MUSL_BUILD)/examples/collector
