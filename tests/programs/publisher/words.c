/* words.c - what the words of a line stand for. */
#include "tests/programs/publisher/publisher.h"

#include <stdlib.h>
#include <string.h>

void give_up(const char *problem, const char *word)
{
	fprintf(stderr, "publisher: %s: %s\n", problem, word);
	exit(2);
}

uint64_t number(const char *word)
{
	return strtoull(word, NULL, 0);
}

char *unescape(char *word)
{
	char *out = word;

	for (const char *in = word; *in; out++) {
		if (in[0] == '\\' && in[1] == 'x' && in[2] && in[3]) {
			*out = (char)strtol((char[]){ in[2], in[3], '\0' }, NULL, 16);
			in += 4;
		} else {
			*out = *in++;
		}
	}
	*out = '\0';
	return word;
}

char *join(char **words)
{
	static char text[1 << 17];
	size_t length = 0;

	text[0] = '\0';
	for (; *words && length < sizeof(text); words++)
		length += (size_t)snprintf(text + length, sizeof(text) - length, "%s%s", *words,
					   words[1] ? " " : "");
	return unescape(text);
}

perfdata_kind kind_named(const char *word)
{
	perfdata_kind kind = 0;

	while (perfdata_kind_name(kind) && strcmp(perfdata_kind_name(kind), word) != 0)
		kind++;
	require(perfdata_kind_name(kind), "no such kind", word);
	return kind;
}

perfdata_unit unit_named(const char *word)
{
	perfdata_unit unit = 0;

	while (perfdata_unit_name(unit) && strcmp(perfdata_unit_name(unit), word) != 0)
		unit++;
	require(perfdata_unit_name(unit), "no such unit", word);
	return unit;
}
