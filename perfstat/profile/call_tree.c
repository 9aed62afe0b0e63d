/* call_tree.c - how often each stack of open spans was seen. */
#include "perfstat/profile/call_tree.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The place of the first child whose name is not below @name. */
static size_t child_place(const struct call_frame *parent, const char *name)
{
	size_t low = 0;
	size_t high = parent->child_count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (strcmp(parent->children[middle]->name, name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct call_frame *child_insert(struct call_frame *parent, size_t place, const char *name)
{
	struct call_frame **children = reallocarray(parent->children, parent->child_count + 1,
						    sizeof(struct call_frame *));
	if (!children)
		return NULL;
	parent->children = children;

	size_t name_size = strlen(name) + 1;
	struct call_frame *child = malloc(sizeof(*child) + name_size);
	if (!child)
		return NULL;
	*child = (struct call_frame){
		.name = memcpy(child + 1, name, name_size),
		.parent = parent,
		.depth = parent->depth + 1,
	};
	memmove(children + place + 1, children + place,
		(parent->child_count - place) * sizeof(struct call_frame *));
	children[place] = child;
	parent->child_count++;
	return child;
}

struct call_frame *call_tree_enter(struct call_tree *tree, struct call_frame *parent,
				   const char *name)
{
	size_t place = child_place(parent, name);

	if (place < parent->child_count && strcmp(parent->children[place]->name, name) == 0)
		return parent->children[place];
	if (tree->frame_count == CALL_TREE_MAX_FRAMES || parent->depth == CALL_TREE_MAX_DEPTH)
		return parent;

	struct call_frame *child = child_insert(parent, place, name);
	if (!child)
		return NULL;
	tree->frame_count++;
	if (child->depth > tree->depth)
		tree->depth = child->depth;
	return child;
}

void call_tree_count(struct call_frame *frame)
{
	frame->self++;
	for (; frame; frame = frame->parent)
		frame->total++;
}

/* The format has no quoting, so its separators are spelled as unprintable bytes are. */
static void write_path(const struct call_frame *frame, FILE *out)
{
	if (frame->depth > 1) {
		write_path(frame->parent, out);
		fputc(';', out);
	}
	for (const char *at = frame->name; *at; at++) {
		if (*at == ';' || *at == ' ')
			fprintf(out, "\\x%02x", *at);
		else
			fputc(*at, out);
	}
}

static void write_stacks_inside(const struct call_frame *frame, FILE *out)
{
	for (size_t i = 0; i < frame->child_count; i++) {
		const struct call_frame *child = frame->children[i];

		if (child->self) {
			write_path(child, out);
			fprintf(out, " %" PRIu64 "\n", child->self);
		}
		write_stacks_inside(child, out);
	}
}

void call_tree_write_folded(const struct call_tree *tree, FILE *out)
{
	write_stacks_inside(&tree->root, out);
}

static void free_children(struct call_frame *frame)
{
	for (size_t i = 0; i < frame->child_count; i++) {
		free_children(frame->children[i]);
		free(frame->children[i]);
	}
	free(frame->children);
}

void call_tree_free(struct call_tree *tree)
{
	free_children(&tree->root);
	*tree = (struct call_tree){ 0 };
}
