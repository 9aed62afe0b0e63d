/* expression.c - fuzzes expressions. A rule's value must be a truth, or missing for a reason. */
#include "toolkit/query/expression.h"
#include "tests/fuzz/query.h"

static void check_rule(const struct expression *rule)
{
	struct figure value = expression_evaluate(rule, fuzzed_observation());
	struct buffer operands = { 0 };

	if (value.type != FIGURE_TRUTH && (value.type != FIGURE_MISSING || !value.why))
		abort();
	expression_add_operands(&operands, rule, fuzzed_observation());
	buffer_release(&operands);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	struct expression *rule;
	struct query_error error;

	if (expression_parse_rule(text, &rule, &error))
		check_error(&error, text);
	else
		check_rule(rule);
	expression_free(rule);
	free(text);
	return 0;
}
