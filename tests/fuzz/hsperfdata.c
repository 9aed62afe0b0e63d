/* hsperfdata.c - fuzzes the hsperfdata decoder, and the encoder with whatever that accepts. */
#include <perfdata_reader.h>

#include "toolkit/encode/hsperfdata.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool condition)
{
	if (!condition)
		abort();
}

static void fill(int file, const void *bytes, size_t size)
{
	require(ftruncate(file, (off_t)size) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size);
}

static int attach(int file, perfdata_source **source)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/self/fd/%d", file);
	return perfdata_attach_file(path, source, NULL);
}

static void check_counters(const perfdata_source *source)
{
	const perfdata_jvm_counter *counter;

	for (size_t index = 0; (counter = perfdata_jvm_at(source, index)); index++) {
		require(perfdata_jvm_find(source, counter->name) == counter);
		require(!counter->text || counter->unit == PERFDATA_JVM_STRING);
	}
}

/* Whatever is written can be read back. */
static void check_export(const perfdata_snapshot *snapshot)
{
	int file = memfd_create("exported", MFD_CLOEXEC);
	struct buffer bytes = { 0 };
	perfdata_source *source;

	hsperfdata_add_snapshot(&bytes, snapshot, NULL);
	fill(file, bytes.data, bytes.length);
	require(attach(file, &source) == 0);
	perfdata_detach(source);
	buffer_release(&bytes);
	close(file);
}

static void read_and_check(perfdata_source *source)
{
	perfdata_snapshot *snapshot;

	if (perfdata_source_read(source, 0, &snapshot, NULL) == 0) {
		check_export(snapshot);
		perfdata_snapshot_release(snapshot);
	}
	check_counters(source);
}

/* The input is a file, which then turns into the input's second half under the attached reader. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int file = memfd_create("input", MFD_CLOEXEC);
	perfdata_source *source;

	fill(file, data, size);
	if (attach(file, &source) == 0) {
		read_and_check(source);
		fill(file, data + size / 2, size - size / 2);
		read_and_check(source);
		perfdata_detach(source);
	}
	close(file);
	return 0;
}
