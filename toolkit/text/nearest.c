/* nearest.c - the known word that a mistyped one was probably meant to be. */
#include "toolkit/text/nearest.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum {
	LONGEST_COMPARED = 255,
	MOST_EDITS = 2
};

static size_t edit_distance(const char *typed, const char *known)
{
	size_t length = strnlen(typed, LONGEST_COMPARED);
	size_t row[LONGEST_COMPARED + 1];

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *known; known++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			size_t replaced = diagonal + (strncasecmp(&typed[i - 1], known, 1) != 0);

			diagonal = row[i];
			row[i] = MIN(replaced, MIN(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

void nearest_offer(struct nearest *nearest, const char *word)
{
	size_t edits = edit_distance(nearest->typed, word);

	/* Two edits turn any two letters into any other two. */
	if (edits > MOST_EDITS || edits >= strlen(nearest->typed))
		return;
	if (!nearest->word || edits < nearest->edits) {
		nearest->word = word;
		nearest->edits = edits;
	}
}
