/* scanner.c - the small steps that the selector and expression parsers both take. */
#include "toolkit/query/scanner.h"

#include <stdlib.h>

#include "common/characters.h"
#include "toolkit/text/buffer.h"

void scanner_skip_spaces(struct scanner *scanner)
{
	scanner->at += strspn(scanner->at, SPACE_CHARACTERS);
}

bool scanner_take(struct scanner *scanner, const char *token)
{
	size_t length = strlen(token);

	scanner_skip_spaces(scanner);
	if (strncmp(scanner->at, token, length) != 0)
		return false;
	if (strchr(WORD_CHARACTERS, token[0]) && strspn(scanner->at, NAME_CHARACTERS) > length)
		return false;
	scanner->at += length;
	return true;
}

bool scanner_is_at_quote(const struct scanner *scanner)
{
	return *scanner->at == '"' || *scanner->at == '\'';
}

/* The character that \xNN, \uNNNN or \UNNNNNNNN stands for, else 0. A snapshot spells NUL and bad
 * bytes as \xNN itself, so those have to stay as they are written. */
static uint32_t take_code(const char **escape)
{
	const char *letter = *escape + 1;
	size_t count = *letter == 'x' ? 2 : *letter == 'u' ? 4 : *letter == 'U' ? 8 : 0;
	char digits[9] = "";

	if (!count || strspn(letter + 1, "0123456789abcdefABCDEF") < count)
		return 0;
	memcpy(digits, letter + 1, count);

	unsigned long code = strtoul(digits, NULL, 16);

	if (!code || code > (*letter == 'x' ? 0x7fU : 0x10ffffU))
		return 0;
	*escape = letter + 1 + count;
	return (uint32_t)code;
}

static void add_character(struct buffer *buffer, uint32_t character)
{
	static const unsigned char marks[] = { 0x00, 0xc0, 0xe0, 0xf0 };
	int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);

	buffer_add_char(buffer, (char)(marks[following] | character >> (6 * following)));
	while (following--)
		buffer_add_char(buffer, (char)(0x80 | (character >> (6 * following) & 0x3f)));
}

static void take_escape(const char **at, struct buffer *text)
{
	static const char letters[] = "\\\"'ntr";
	static const char meanings[] = "\\\"'\n\t\r";
	const char *letter = (*at)[1] ? strchr(letters, (*at)[1]) : NULL;
	uint32_t code = take_code(at);

	if (code) {
		add_character(text, code);
	} else if (letter) {
		buffer_add_char(text, meanings[letter - letters]);
		*at += 2;
	} else {
		buffer_add_char(text, *(*at)++);
	}
}

int scanner_take_quoted(struct scanner *scanner, char **text)
{
	struct buffer taken = { 0 };
	char quote = *scanner->at;
	const char *at = scanner->at + 1;

	while (*at && *at != quote) {
		if (*at == '\\')
			take_escape(&at, &taken);
		else
			buffer_add_char(&taken, *at++);
	}
	buffer_string(&taken);
	if (*at && !taken.error) {
		scanner->at = at + 1;
		*text = taken.data;
		return 0;
	}
	buffer_release(&taken);
	return *at ? query_error_no_memory(scanner->error)
		   : scanner_fail(scanner, "this quote is never closed; add %c", quote);
}
