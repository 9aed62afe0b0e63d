/* figure.c - the answer to a query, and its forms as text. */
#include "toolkit/query/figure.h"

#include <math.h>

#include "toolkit/text/human.h"

struct figure figure_real(double value, perfdata_unit unit)
{
	if (isnan(value))
		return figure_missing("not a number");
	return (struct figure){ .type = FIGURE_REAL, .unit = unit, .real = value };
}

double figure_as_double(struct figure figure)
{
	switch (figure.type) {
	case FIGURE_INTEGER:
		return (double)figure.integer;
	case FIGURE_REAL:
		return figure.real;
	case FIGURE_TRUTH:
		return figure.truth;
	default:
		return NAN;
	}
}

void figure_add_exact(struct buffer *buffer, struct figure figure)
{
	switch (figure.type) {
	case FIGURE_INTEGER:
		if (figure.integer < 0)
			buffer_add_char(buffer, '-');
		buffer_add_wide(buffer, figure.integer < 0 ? -(unsigned __int128)figure.integer
							   : (unsigned __int128)figure.integer);
		break;
	case FIGURE_REAL:
		buffer_add_double(buffer, figure.real);
		break;
	case FIGURE_TEXT:
		buffer_add_string(buffer, figure.text);
		break;
	case FIGURE_TRUTH:
		buffer_add_string(buffer, figure.truth ? "true" : "false");
		break;
	case FIGURE_MISSING:
		break;
	}
}

void figure_add_human(struct buffer *buffer, struct figure figure)
{
	double value = figure_as_double(figure);

	if (figure.type == FIGURE_TEXT || figure.type == FIGURE_TRUTH)
		figure_add_exact(buffer, figure);
	else if (figure.per_second)
		buffer_add_string(buffer, human_rate(figure.unit, value).text);
	else
		buffer_add_string(buffer, human_value(figure.unit, value).text);
}
