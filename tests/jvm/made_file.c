/* made_file.c - hsperfdata files put together byte by byte, so that any of them can be wrong. */
#include "tests/jvm/made_file.h"

#include "tests/support/snapshots.h"

#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

void made_put(struct made_file *file, size_t offset, size_t size, int64_t value)
{
	bool little_endian = file->bytes[AT_BYTE_ORDER];

	assert_true(offset + size <= MADE_SIZE);
	for (size_t byte = 0; byte < size; byte++)
		file->bytes[offset + (little_endian ? byte : size - 1 - byte)] =
			(unsigned char)((uint64_t)value >> 8 * byte);
}

struct made_file *made_blank(struct sandbox *box, bool big_endian)
{
	struct made_file *file = sandbox_allocate(box, sizeof(*file));

	*file = (struct made_file){
		.bytes = { 0xCA, 0xFE, 0xC0, 0xC0, !big_endian, 2, 0, 1 },
		.size = MADE_SIZE,
		.used = PROLOGUE_SIZE,
	};
	made_put(file, AT_FIRST_ENTRY, 4, PROLOGUE_SIZE);
	return file;
}

struct made_file *made_jvm(struct sandbox *box, const char *command)
{
	struct made_file *file = made_blank(box, false);

	made_long(file, "sun.os.hrt.frequency", PERFDATA_JVM_HERTZ, PERFDATA_JVM_CONSTANT,
		  1000000000);
	made_long(file, "sun.rt.createVmBeginTime", PERFDATA_JVM_NONE, PERFDATA_JVM_VARIABLE,
		  MADE_BEGIN_MS);
	if (command)
		made_string(file, "sun.rt.javaCommand", command);
	return file;
}

static size_t add_entry(struct made_file *file, const char *name, size_t data_offset, size_t size)
{
	size_t entry = file->used;
	size_t length = roundup(data_offset + size, sizeof(int64_t));

	assert_true(entry + length <= MADE_SIZE);
	made_put(file, entry + AT_LENGTH, 4, (int64_t)length);
	made_put(file, entry + AT_NAME_OFFSET, 4, AT_NAME);
	made_put(file, entry + AT_FLAGS, 1, 1);
	made_put(file, entry + AT_DATA_OFFSET, 4, (int64_t)data_offset);
	memcpy(file->bytes + entry + AT_NAME, name, strlen(name) + 1);
	file->used += length;
	made_put(file, AT_USED, 4, (int64_t)file->used);
	made_put(file, AT_ENTRY_COUNT, 4, ++file->entry_count);
	return entry;
}

static size_t integer_offset(const char *name)
{
	return roundup(AT_NAME + strlen(name) + 1, sizeof(int64_t));
}

void made_set(struct made_file *file, size_t entry, int64_t value)
{
	made_put(file, entry + integer_offset((char *)file->bytes + entry + AT_NAME), 8, value);
}

size_t made_long(struct made_file *file, const char *name, perfdata_jvm_unit unit,
		 perfdata_jvm_variability variability, int64_t value)
{
	size_t entry = add_entry(file, name, integer_offset(name), 8);

	made_put(file, entry + AT_TYPE, 1, 'J');
	made_put(file, entry + AT_UNIT, 1, unit);
	made_put(file, entry + AT_VARIABILITY, 1, variability);
	made_set(file, entry, value);
	return entry;
}

size_t made_events(struct made_file *file, const char *name, int64_t value)
{
	return made_long(file, name, PERFDATA_JVM_EVENTS, PERFDATA_JVM_MONOTONIC, value);
}

size_t made_string(struct made_file *file, const char *name, const char *value)
{
	size_t data_offset = AT_NAME + strlen(name) + 1;
	size_t size = strlen(value) + 1;
	size_t entry = add_entry(file, name, data_offset, size);

	made_put(file, entry + AT_VECTOR_LENGTH, 4, (int64_t)size);
	made_put(file, entry + AT_TYPE, 1, 'B');
	made_put(file, entry + AT_UNIT, 1, PERFDATA_JVM_STRING);
	made_put(file, entry + AT_VARIABILITY, 1, PERFDATA_JVM_VARIABLE);
	memcpy(file->bytes + entry + data_offset, value, size);
	return entry;
}

char *made_save(struct sandbox *box, const struct made_file *file, const char *path)
{
	if (!file_exists(path))
		return write_bytes(box, path, file->bytes, file->size);

	int descriptor = open(path, O_WRONLY | O_CLOEXEC);

	assert_true(descriptor >= 0);

	/* As a JVM does, so that a reader never meets a count of entries that are not there yet. */
	size_t head = MIN(file->size, PROLOGUE_SIZE);
	size_t rest = file->size - head;

	assert_int_equal(pwrite(descriptor, file->bytes + head, rest, (off_t)head), rest);
	assert_int_equal(pwrite(descriptor, file->bytes, head, 0), head);
	assert_int_equal(ftruncate(descriptor, (off_t)file->size), 0);
	close(descriptor);
	return *path == '/' ? sandbox_format(box, "%s", path) : sandbox_path(box, path);
}

char *made_address(struct sandbox *box, const struct made_file *file)
{
	return sandbox_format(box, "file://%s", made_save(box, file, "saved"));
}

perfdata_source *attach_saved(struct sandbox *box, const char *path)
{
	perfdata_source *source;
	perfdata_problem problem;

	if (perfdata_attach_file(path, &source, &problem))
		fail_because("cannot attach %s: %s", path, problem.text);
	return own_source(box, source);
}

perfdata_snapshot *read_source(struct sandbox *box, perfdata_source *source)
{
	perfdata_snapshot *snapshot;
	perfdata_problem problem;

	if (perfdata_source_read(source, 0, &snapshot, &problem))
		fail_because("cannot read: %s", problem.text);
	return own_snapshot(box, snapshot);
}

size_t index_of(const perfdata_snapshot *snapshot, const char *name)
{
	size_t index = perfdata_snapshot_seek(snapshot, name);

	assert_true(index < perfdata_snapshot_count(snapshot));
	assert_string_equal(perfdata_snapshot_series(snapshot, index)->name, name);
	return index;
}
