/* digits.c - numbers written into a buffer, exactly and without printf() on the common paths. */
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "toolkit/text/buffer.h"

#define MOST_DIGITS 20 /* of a uint64_t */

static const uint64_t powers_of_ten[MOST_DIGITS] = {
	1U,
	10U,
	100U,
	1000U,
	10000U,
	100000U,
	1000000U,
	10000000U,
	100000000U,
	1000000000U,
	10000000000U,
	100000000000U,
	1000000000000U,
	10000000000000U,
	100000000000000U,
	1000000000000000U,
	10000000000000000U,
	100000000000000000U,
	1000000000000000000U,
	10000000000000000000U,
};

static unsigned digit_count(uint64_t value)
{
	/* 1233 / 4096 is log10(2), so the guess is right or one short. */
	unsigned guess = (unsigned)(64 - __builtin_clzll(value | 1)) * 1233 >> 12;

	return guess + ((value | 1) >= powers_of_ten[guess]);
}

/* Exactly @count digits, with leading zeros. */
static void add_digits(struct buffer *buffer, uint64_t value, unsigned count)
{
	static const char pairs[] = "0001020304050607080910111213141516171819"
				    "2021222324252627282930313233343536373839"
				    "4041424344454647484950515253545556575859"
				    "6061626364656667686970717273747576777879"
				    "8081828384858687888990919293949596979899";
	char *room = buffer_room(buffer, count);

	if (!room)
		return;
	buffer->length += count;
	for (; count >= 2; value /= 100) {
		count -= 2;
		memcpy(room + count, pairs + value % 100 * 2, 2);
	}
	if (count)
		room[0] = (char)('0' + value);
}

void buffer_add_unsigned(struct buffer *buffer, uint64_t value)
{
	add_digits(buffer, value, digit_count(value));
}

void buffer_add_signed(struct buffer *buffer, int64_t value)
{
	if (value < 0)
		buffer_add_char(buffer, '-');
	buffer_add_unsigned(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void buffer_add_wide(struct buffer *buffer, unsigned __int128 value)
{
	const uint64_t group = powers_of_ten[MOST_DIGITS - 1];
	uint64_t lower[2];
	size_t count = 0;

	for (; value > UINT64_MAX; value /= group)
		lower[count++] = (uint64_t)(value % group);
	buffer_add_unsigned(buffer, (uint64_t)value);
	while (count)
		add_digits(buffer, lower[--count], MOST_DIGITS - 1);
}

void buffer_add_scaled(struct buffer *buffer, unsigned __int128 value, unsigned decimals)
{
	unsigned __int128 whole = value / powers_of_ten[decimals];
	uint64_t fraction = (uint64_t)(value - whole * powers_of_ten[decimals]);

	buffer_add_wide(buffer, whole);
	if (!fraction)
		return;
	for (; fraction % 10 == 0; fraction /= 10)
		decimals--;
	buffer_add_char(buffer, '.');
	add_digits(buffer, fraction, decimals);
}

/* Steele and White's method: write digits of the fraction until they are nearer to @value than to
 * either neighbouring double. From 1e-6 up, all the arithmetic fits in 128 bits. */
static void add_with_fraction(struct buffer *buffer, double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));

	uint64_t stored = bits & ((UINT64_C(1) << 52) - 1);
	unsigned point = 1075 + 2 - (unsigned)(bits >> 52); /* in quarters of the last place */
	unsigned __int128 one = (unsigned __int128)1 << point;
	unsigned __int128 rest = (unsigned __int128)(stored | UINT64_C(1) << 52) << 2;
	unsigned __int128 margin_above = 2;
	unsigned __int128 margin_below = stored ? 2 : 1; /* doubles are denser below a power of 2 */
	char digits[32] = ".";
	size_t count = 1;
	bool may_stop;
	bool may_round_up;

	buffer_add_unsigned(buffer, (uint64_t)(rest >> point));
	rest &= one - 1;
	do {
		rest *= 10;
		margin_above *= 10;
		margin_below *= 10;
		digits[count++] = (char)('0' + (int)(rest >> point));
		rest &= one - 1;
		may_stop = rest < margin_below;
		may_round_up = rest + margin_above > one;
	} while (!may_stop && !may_round_up);
	if (may_round_up && (!may_stop || 2 * rest > one))
		digits[count - 1]++;
	buffer_add(buffer, digits, count);
}

static void add_with_exponent(struct buffer *buffer, double value)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	size_t start = buffer->length;

	for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		buffer->length = start;
		buffer_printf(buffer, "%.*g", digits, value);

		const char *text = buffer_string(buffer);

		if (buffer->error || strtod_l(text + start, NULL, plain) == value)
			break;
	}
	freelocale(plain);
}

void buffer_add_double(struct buffer *buffer, double value)
{
	if (!isfinite(value)) {
		buffer_add_string(buffer, isnan(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf");
		return;
	}
	if (value < 0)
		buffer_add_char(buffer, '-');
	value = fabs(value);
	if (value < 0x1p63 && value == (double)(int64_t)value)
		buffer_add_unsigned(buffer, (uint64_t)value);
	else if (value >= 1e-6 && value < 0x1p63)
		add_with_fraction(buffer, value);
	else
		add_with_exponent(buffer, value);
}
