/* cursor.c - the selected row of a list, and the part of the list that is on the screen. */
#include "perfstat/live/cursor.h"

#include <sys/param.h>

static void move_up(struct cursor *cursor, size_t rows)
{
	cursor->row -= MIN(rows, cursor->row);
}

static void move_down(struct cursor *cursor, size_t rows, size_t count)
{
	cursor->row = count ? MIN(cursor->row + rows, count - 1) : 0;
}

bool cursor_move(struct cursor *cursor, enum action action, size_t count)
{
	switch (action) {
	case ACTION_UP:
		move_up(cursor, 1);
		return true;
	case ACTION_DOWN:
		move_down(cursor, 1, count);
		return true;
	case ACTION_PAGE_UP:
		move_up(cursor, cursor->page);
		cursor->top -= MIN(cursor->page, cursor->top);
		return true;
	case ACTION_PAGE_DOWN:
		move_down(cursor, cursor->page, count);
		cursor->top += cursor->page;
		return true;
	case ACTION_FIRST:
		move_up(cursor, count);
		return true;
	case ACTION_LAST:
		move_down(cursor, count, count);
		return true;
	default:
		return false;
	}
}

void cursor_reveal(struct cursor *cursor, size_t count, int height)
{
	cursor->page = (size_t)MAX(height, 1);
	move_down(cursor, 0, count);
	cursor->top = MIN(cursor->top, count - MIN(count, cursor->page));
	cursor->top = MIN(cursor->top, cursor->row);
	if (cursor->row >= cursor->top + cursor->page)
		cursor->top = cursor->row + 1 - cursor->page;
}
