/* flame_graph.c - a call tree as one SVG picture, with no script and no outside reference. */
#include "perfstat/profile/flame_graph.h"

#include <inttypes.h>
#include <string.h>

#include "common/array.h"

/* In pixels. */
enum {
	PICTURE_WIDTH = 1200,
	MARGIN = 16,
	HEADING_HEIGHT = 68,
	FRAME_HEIGHT = 24,
	NARROWEST_LABELLED = 24,
};

struct canvas {
	FILE *out;
	uint64_t samples;
	double pixels_per_sample;
	unsigned depth;
};

static const char STYLE[] = "text{font:13px system-ui,sans-serif;fill:#1c1917}"
			    ".title{font-size:18px;font-weight:600}"
			    ".note{fill:#57534e}"
			    ".share{fill-opacity:.7}"
			    "g rect{stroke:#fff}"
			    "g:hover rect{fill:#fde68a}";

static void write_text(const char *text, FILE *out)
{
	for (const char *at = text; *at; at++) {
		/* XML cannot hold U+FFFE and U+FFFF, not even as references. */
		if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
			fputs("&#xfffd;", out);
			at += 2;
		} else if (*at == '<') {
			fputs("&lt;", out);
		} else if (*at == '>') {
			fputs("&gt;", out);
		} else if (*at == '&') {
			fputs("&amp;", out);
		} else {
			fputc(*at, out);
		}
	}
}

/* A warm colour that depends on the name alone, so that a span looks the same in two pictures.
 * The root and the frame that holds the phases are no spans, and are grey. */
static unsigned frame_colour(const struct call_frame *frame)
{
	static const unsigned warm[] = { 0xf6a04d, 0xf4b860, 0xf08a5d, 0xf7c873,
					 0xee9b78, 0xf2ad3e, 0xf5906f, 0xf9bb8b };
	unsigned hash = 0;

	if (!frame->parent || frame->name[0] == '[')
		return 0xd6d3d1;
	for (const char *at = frame->name; *at; at++)
		hash = hash * 31 + (unsigned char)*at;
	return warm[hash % COUNT_OF(warm)];
}

/* The label lies in a viewport of its own, which cuts it at the frame's edge in any font. */
static void write_label(const char *name, double share, double left, unsigned top, double width,
			FILE *out)
{
	fprintf(out,
		"<svg x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\"><text x=\"6\" y=\"16\">",
		left, top, width - 4, FRAME_HEIGHT);
	write_text(name, out);
	fprintf(out, " <tspan class=\"share\">%.1f%%</tspan></text></svg>", share);
}

static void write_frame(const struct canvas *canvas, const struct call_frame *frame,
			uint64_t before)
{
	FILE *out = canvas->out;
	const char *name = frame->parent ? frame->name : "all";
	double share = 100.0 * (double)frame->total / (double)canvas->samples;
	double left = MARGIN + (double)before * canvas->pixels_per_sample;
	double width = (double)frame->total * canvas->pixels_per_sample;
	unsigned top = HEADING_HEIGHT + (canvas->depth - frame->depth) * FRAME_HEIGHT;

	fputs("<g><title>", out);
	write_text(name, out);
	fprintf(out, " (%" PRIu64 " samples, %.1f%%; self %.1f%%)</title>", frame->total, share,
		100.0 * (double)frame->self / (double)canvas->samples);
	fprintf(out,
		"<rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\" rx=\"3\" fill=\"#%06x\"/>",
		left, top, width, FRAME_HEIGHT, frame_colour(frame));
	if (width >= NARROWEST_LABELLED)
		write_label(name, share, left, top, width, out);
	fputs("</g>\n", out);

	for (size_t i = 0; i < frame->child_count; i++) {
		write_frame(canvas, frame->children[i], before);
		before += frame->children[i]->total;
	}
}

static void write_heading(const char *class, int baseline, const char *text, FILE *out)
{
	fprintf(out, "<text class=\"%s\" x=\"%d\" y=\"%d\">", class, MARGIN, baseline);
	write_text(text, out);
	fputs("</text>\n", out);
}

void flame_graph_write(const struct call_tree *tree, const char *title, const char *subtitle,
		       FILE *out)
{
	unsigned height = HEADING_HEIGHT + (tree->depth + 1) * FRAME_HEIGHT + MARGIN;

	fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
	fprintf(out,
		"<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" "
		"viewBox=\"0 0 %d %u\">\n",
		PICTURE_WIDTH, height, PICTURE_WIDTH, height);
	fprintf(out, "<style>%s</style>\n", STYLE);
	fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", out);
	write_heading("title", 30, title, out);
	write_heading("note", 50, subtitle, out);
	if (tree->root.total) {
		const struct canvas canvas = {
			.out = out,
			.samples = tree->root.total,
			.pixels_per_sample =
				(PICTURE_WIDTH - 2 * MARGIN) / (double)tree->root.total,
			.depth = tree->depth,
		};

		write_frame(&canvas, &tree->root, 0);
	} else {
		write_heading("note", HEADING_HEIGHT + 16, "No span was open in any sample.", out);
	}
	fputs("</svg>\n", out);
}
