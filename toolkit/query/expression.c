/* expression.c - the value of a parsed expression. */
#include <stdlib.h>

#include "common/model.h"
#include "toolkit/query/program.h"
#include "toolkit/text/terminal.h"

void expression_free(struct expression *expression)
{
	if (!expression)
		return;
	for (size_t i = 0; i < expression->step_count; i++)
		if (expression->steps[i].constant.type == FIGURE_TEXT)
			free((char *)expression->steps[i].constant.text);
	for (size_t i = 0; i < expression->operand_count; i++) {
		selector_free(expression->operands[i].selector);
		free(expression->operands[i].text);
	}
	free(expression->operands);
	free(expression->steps);
	free(expression->text);
	free(expression);
}

const char *expression_text(const struct expression *expression)
{
	return expression->text;
}

bool expression_needs_interval(const struct expression *expression)
{
	for (size_t i = 0; i < expression->operand_count; i++)
		if (expression->operands[i].field.change != CHANGE_NONE)
			return true;
	return false;
}

bool expression_reads(const struct expression *expression, const perfdata_series *series)
{
	for (size_t i = 0; i < expression->operand_count; i++)
		if (selector_matches(expression->operands[i].selector, series))
			return true;
	return false;
}

bool expression_finds_metric(const struct expression *expression, const perfdata_snapshot *snapshot)
{
	for (size_t i = 0; i < expression->operand_count; i++)
		if (selector_next(expression->operands[i].selector, snapshot, 0) <
		    perfdata_snapshot_count(snapshot))
			return true;
	return false;
}

size_t expression_operand_count(const struct expression *expression)
{
	return expression->operand_count;
}

const char *expression_operand_text(const struct expression *expression, size_t position)
{
	return expression->operands[position].text;
}

/* "handle < 250ms" must not quietly compare the number of calls with a duration. */
static bool lacks_field(const struct operand *operand, const perfdata_snapshot *snapshot)
{
	if (selector_has_field(operand->selector) || operand->field.change != CHANGE_NONE)
		return false;

	size_t first = selector_next(operand->selector, snapshot, 0);

	return first < perfdata_snapshot_count(snapshot) &&
	       kind_is_distribution(perfdata_snapshot_series(snapshot, first)->kind);
}

struct figure expression_operand_value(const struct expression *expression, size_t position,
				       const struct observation *observation)
{
	const struct operand *operand = &expression->operands[position];

	if (lacks_field(operand, observation->snapshot))
		return figure_missing("a sampler or timer needs a field, such as :count or :p99");
	return selector_read(operand->selector, operand->field, observation);
}

struct figure expression_evaluate(const struct expression *expression,
				  const struct observation *observation)
{
	struct figure stack[STACK_LIMIT] = { 0 };
	struct figure *top = stack;

	for (size_t i = 0; i < expression->step_count; i++) {
		const struct step *step = &expression->steps[i];

		switch (step->type) {
		case STEP_CONSTANT:
			*++top = step->constant;
			break;
		case STEP_OPERAND:
			*++top = expression_operand_value(expression, step->operand, observation);
			break;
		case STEP_COMBINE:
			top--;
			*top = figure_combine(top[0], step->operation, top[1]);
			break;
		case STEP_NOT:
			if (top->type == FIGURE_TRUTH)
				top->truth = !top->truth;
			break;
		}
	}
	return *top;
}

void expression_add_operands(struct buffer *buffer, const struct expression *expression,
			     const struct observation *observation)
{
	struct buffer raw = { 0 };

	for (size_t i = 0; i < expression->operand_count; i++) {
		struct figure value = expression_operand_value(expression, i, observation);

		buffer_printf(&raw, "%s%s", i ? ", " : "", expression->operands[i].text);
		if (value.type == FIGURE_MISSING) {
			buffer_printf(&raw, " is missing (%s)", value.why);
		} else {
			buffer_add_string(&raw, " = ");
			figure_add_human(&raw, value);
		}
	}
	terminal_add(buffer, buffer_string(&raw));
	if (raw.error)
		buffer_fail(buffer, raw.error);
	buffer_release(&raw);
}
