/* loader_test.c - the strict YAML loader and its mapping tables. */
#include "common/array.h"
#include "tests/support/support.h"
#include "toolkit/yaml/mapping.h"

#include <errno.h>
#include <string.h>

struct shop {
	const char *name;
	bool open;
	size_t tills;
	struct yaml_list goods;
};

static const struct yaml_key shop_keys[] = {
	{ "name", yaml_read_text, offsetof(struct shop, name), YAML_REQUIRED },
	{ "open", yaml_read_flag, offsetof(struct shop, open), YAML_OPTIONAL },
	{ "tills", yaml_read_count, offsetof(struct shop, tills), YAML_OPTIONAL },
	{ "goods", yaml_read_texts, offsetof(struct shop, goods), YAML_OPTIONAL },
	{ 0 },
};

static void free_tree(void *root)
{
	yaml_release(root);
}

/* Returns the problem, or "" if there was none. */
static const char *load(struct sandbox *box, const char *text, struct shop *shop)
{
	perfdata_problem problem = { "" };
	struct yaml_value *root;

	if (yaml_load_text("f", text, strlen(text), &root, &problem) == 0)
		yaml_read_map(sandbox_own(box, root, free_tree), shop_keys, shop, &problem);
	return sandbox_format(box, "%s", problem.text);
}

static void every_way_of_saving_a_file_gives_the_same_values(void **state)
{
	static const char *const texts[] = {
		"name: a b\nopen: true\ntills: 3\ngoods: [x]\n",
		"\xEF\xBB\xBFname: a b\r\nopen: Yes\r\n\r\ntills:   3  \r\ngoods:\r\n- x",
		"---\n# comment\n{ name: 'a b', open: on, tills: \"3\", goods: x }\n...\n",
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		struct shop shop = { 0 };

		assert_string_equal(load(*state, texts[i], &shop), "");
		assert_string_equal(shop.name, "a b");
		assert_true(shop.open);
		assert_int_equal(shop.tills, 3);
		assert_int_equal(shop.goods.count, 1);
		assert_string_equal(shop.goods.items ? shop.goods.items->text : "", "x");
	}
}

static void every_fault_is_named_with_its_position(void **state)
{
	static const char *const cases[][2] = {
		{ "", "^f:1:1: the key 'name' is missing" },
		{ "name: a\n  \nnmae: b", "^f:3:1: unknown key 'nmae'; did you mean 'name'\\?" },
		{ "colour: b", "^f:1:1: unknown key 'colour'; the keys here are name, open," },
		{ "name: a\nname: b", "^f:2:1: duplicate key 'name', repeated from line 1" },
		{ "name: *.foo", "^f:1:7: .*quote it" },
		{ "name: *undefined", "^f:1:7: .*quote it" },
		{ "name: &anchor a", "^f:1:7: aliases, anchors and tags" },
		{ "name: !!str a", "^f:1:7: aliases, anchors and tags" },
		{ "name: a\n---\nname: b", "^f:3:1: a second document" },
		{ "name: \"a\\0b\"", "^f:1:7: .*NUL" },
		{ "open: no\nname: \xC3\xA9\xFF", "^f:2:8: .*UTF-8" },
		{ "goods:\n\t- a", "^f:2:1: .*not tabs" },
		{ "name: 'a\nopen: no\n", "^f:1:7: .*quoted" },
		{ "name:\xC2\xA0x\nopen: no", "^f:1:6: a no-break space" },
		{ "[a]: b", "^f:1:1: a key must be a word" },
		{ "- a", "^f:1:1: expected 'key: value'" },
		{ "name:", "^f:1:6: name is empty" },
		{ "open: maybe", "^f:1:7: open must be true or false" },
		{ "tills: -1", "^f:1:8: tills must be a whole number" },
		{ "tills: 99999999999999999999999", "^f:1:8: tills must be a whole number" },
		{ "goods: { a: b }", "^f:1:8: goods must be a list" },
		{ "goods: [a, [b]]", "^f:1:12: the value must be one piece of text" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_matches(load(*state, cases[i][0], &(struct shop){ 0 }), cases[i][1]);
}

static void depth_size_and_keys_are_bounded(void **state)
{
	struct sandbox *box = *state;
	char *text = sandbox_allocate(box, YAML_MAX_BYTES + 2);
	struct shop shop;

	memset(text, '[', 30000);
	assert_matches(load(box, text, &shop), "^f:1:17: nested too deep");
	memset(text, '#', YAML_MAX_BYTES + 1);
	assert_contains(load(box, text, &shop), "larger than the limit of 1 MiB");
	for (int key = 0, used = 0; key <= YAML_MAX_KEYS; key++)
		used += sprintf(text + used, "k%d: 1\n", key);
	assert_matches(load(box, text, &shop), "^f:1001:1: a mapping has at most 1000 keys");
}

static void a_file_that_cannot_be_read_gives_its_errno(void **state)
{
	struct sandbox *box = *state;
	perfdata_problem problem;
	struct yaml_value *root;

	assert_int_equal(yaml_load_file("absent.yaml", &root, &problem), -ENOENT);
	assert_contains(problem.text, "cannot read 'absent.yaml': No such file");
	assert_int_equal(yaml_load_file(box->directory, &root, &problem), -EISDIR);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(every_way_of_saving_a_file_gives_the_same_values),
		sandbox_test(every_fault_is_named_with_its_position),
		sandbox_test(depth_size_and_keys_are_bounded),
		sandbox_test(a_file_that_cannot_be_read_gives_its_errno),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
