/* damage_test.c - a bad file gets a reason and exit 5, and harms nothing else. */
#include "common/array.h"
#include "tests/reader/image.h"
#include "tests/reader/situations.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TERABYTE ((off_t)1 << 40)

static struct record *first_record(const struct image *image)
{
	return (struct record *)((char *)image->header + image->header->header_size);
}

static void be_empty(struct image *image)
{
	image->size = 0;
}

static void be_half_a_header(struct image *image)
{
	image->size = sizeof(struct region_header) / 2;
}

static void be_cut_short(struct image *image)
{
	image->size /= 2;
}

static void be_random(struct image *image)
{
	struct random dice = { 3 };

	for (size_t i = 0; i < image->size; i++)
		((unsigned char *)image->header)[i] = (unsigned char)random_next(&dice);
}

static void start_past_the_end(struct image *image)
{
	image->header->header_size = (uint32_t)image->size + 4096;
}

static void claim_four_gigabytes(struct image *image)
{
	image->header->used = UINT32_MAX - (RECORD_ALIGNMENT - 1);
}

static void have_a_record_past_the_end(struct image *image)
{
	first_record(image)->size = 1U << 30;
}

static void be_newer(struct image *image)
{
	image->header->major++;
}

static const struct damage {
	const char *name;
	void (*inflict)(struct image *image);
	const char *reason;
} damages[] = {
	{ "empty", be_empty, "the file is empty" },
	{ "half", be_half_a_header, "damaged" },
	{ "cut", be_cut_short, "damaged" },
	{ "random", be_random, "not a region" },
	{ "offset", start_past_the_end, "damaged" },
	{ "count", claim_four_gigabytes, "damaged" },
	{ "record", have_a_record_past_the_end, "damaged" },
	{ "newer", be_newer, "newer" },
};

#define DAMAGE_COUNT COUNT_OF(damages)

static char *beside_regions(struct sandbox *box, const char *name)
{
	return sandbox_format(box, "%s/perfdata-%u/%s.perfdata", box->regions, geteuid(), name);
}

static const char *place_damaged_copy(struct sandbox *box, const struct damage *damage)
{
	struct image image = copy_region(box, "shop");

	strcpy(image.header->name, "copy");
	image.header->uuid[0]++;
	damage->inflict(&image);
	return write_bytes(box, beside_regions(box, damage->name), image.header, image.size);
}

/* Under 1 GiB of address space, which a sanitizer does not start in, and 3 s of processor time. */
static struct result run_capped(struct sandbox *box, const char *arguments)
{
	return run_shell(
		box,
		"(ulimit -v 1048576; perfstat --version) &>/dev/null && ulimit -v 1048576; "
		"ulimit -t 3; perfstat %s",
		arguments);
}

static struct result show_file(struct sandbox *box, const char *path)
{
	return run_capped(box, sandbox_format(box, "show -f %s", path));
}

static void each_kind_of_damage_is_refused_with_its_cause(void **state)
{
	struct sandbox *box = *state;

	shop_start(box, 3);
	for (size_t i = 0; i < DAMAGE_COUNT; i++) {
		assert_int_equal(symlink(place_damaged_copy(box, &damages[i]), "file"), 0);
		assert_fails(show_file(box, "file"), 5, damages[i].reason);
		unlink("file");
	}
}

static void bad_files_are_skipped_once_each_and_hide_nothing(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);

	for (size_t i = 0; i < DAMAGE_COUNT; i++)
		place_damaged_copy(box, &damages[i]);
	assert_int_equal(mkfifo(beside_regions(box, "pipe"), 0600), 0);
	assert_int_equal(symlink("/dev/zero", beside_regions(box, "link")), 0);

	struct result listed = run_capped(box, "list");

	assert_matches(assert_succeeds(listed), "shop.*live|live.*shop");
	assert_lacks(listed.out, "copy");
	for (size_t i = 0; i < DAMAGE_COUNT; i++)
		assert_int_equal(
			count_occurrences(listed.err, beside_regions(box, damages[i].name)), 1);
	assert_contains(listed.err, "the file is empty");
	assert_contains(listed.err, "it is a pipe");
	assert_contains(listed.err, "it is a symbolic link");
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "3\n");
	assert_string_equal(assert_succeeds(run_capped(box, "get -n shop orders")), "3\n");
}

static void a_region_truncated_under_a_reader_is_reported_as_damaged(void **state)
{
	struct sandbox *box = *state;

	for (off_t size = 4096; size >= 0; size -= 4096) {
		struct child *shop = shop_start(box, 3);
		const char *file = region_file(box, "shop");
		struct child *sampler = child_start(box, "perfstat", "sample", "-p", shop->pid_text,
						    "-i", "20ms", "-o", "json", NULL);

		child_read_line(sampler);
		child_signal(shop, SIGSTOP);
		assert_int_equal(truncate(file, size), 0);
		child_await_error(sampler, "damaged");
		assert_int_equal(child_wait(sampler).status, 5);
		assert_fails(get_by_pid(box, shop->pid_text, "orders"), 5, "damaged");
		child_end(shop, SIGKILL);
		unlink(file);
	}
}

static void a_region_that_grows_while_it_is_read_is_never_damaged(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);
	perfdata_source *source;
	size_t seen = 0;

	assert_int_equal(perfdata_attach_pid(shop->pid, &source, NULL), 0);
	child_tell(shop, "many timer grown 3000");
	for (struct deadline deadline = deadline_start();
	     seen < 3000 && !deadline_passed(&deadline);) {
		perfdata_snapshot *snapshot;

		assert_int_equal(perfdata_source_read(source, 0, &snapshot, NULL), 0);
		assert_true(perfdata_snapshot_count(snapshot) >= seen);
		seen = perfdata_snapshot_count(snapshot);
		perfdata_snapshot_release(snapshot);
	}
	perfdata_detach(source);
	assert_true(seen >= 3000);
}

static void huge_files_cost_little(void **state)
{
	struct sandbox *box = *state;

	shop_start(box, 3);

	struct image image = copy_region(box, "shop");
	const char *path = beside_regions(box, "huge");

	assert_int_equal(truncate(write_bytes(box, path, "", 0), TERABYTE), 0);
	assert_fails(show_file(box, path), 5, path);
	image.header->used = REGION_LARGEST;
	image.header->reserved = REGION_LARGEST;
	image.header->limit = REGION_LARGEST;
	assert_int_equal(truncate(write_bytes(box, path, image.header, image.size), TERABYTE), 0);
	assert_fails(show_file(box, path), 5, "damaged");
}

static void special_files_are_refused(void **state)
{
	static const char *const paths[] = { "pipe", "socket", "/dev/zero", "." };
	struct sandbox *box = *state;

	assert_int_equal(mkfifo("pipe", 0600), 0);
	assert_int_equal(mknod("socket", S_IFSOCK | 0600, 0), 0);
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		assert_fails(show_file(box, paths[i]), 5, "not a regular file");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(each_kind_of_damage_is_refused_with_its_cause),
		sandbox_test(bad_files_are_skipped_once_each_and_hide_nothing),
		sandbox_test(a_region_truncated_under_a_reader_is_reported_as_damaged),
		sandbox_test(a_region_that_grows_while_it_is_read_is_never_damaged),
		sandbox_test(huge_files_cost_little),
		sandbox_test(special_files_are_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
