/* csv.h - snapshots as CSV, and the pieces for writing other CSV. */
#ifndef TOOLKIT_ENCODE_CSV_H
#define TOOLKIT_ENCODE_CSV_H

#include "toolkit/query/selection.h"

enum csv_layout {
	CSV_LONG, /* time,region,instance,name,labels,field,value */
	CSV_WIDE  /* a row a record; the first record fixes the columns */
};

struct csv_writer;

/* Where the selectors of @selection name fields, only those are written. It may be NULL, and has
 * to outlive the writer. NULL if memory is short. */
struct csv_writer *csv_writer_new(enum csv_layout layout, const struct selection *selection);
void csv_writer_free(struct csv_writer *writer);

/* Adds a record's rows, after the header if it is the first. Returns a series that has no column
 * in the wide layout, for a warning, whenever there are more of those than before; else NULL. */
const perfdata_series *csv_add_snapshot(struct csv_writer *writer, struct buffer *buffer,
					const struct observation *observation,
					const struct series_list *list);

/* One cell, without a comma; empty for NULL or a missing figure. Text is quoted where need be,
 * controls other than line ends and tabs are spelled out, and what a spreadsheet would run as a
 * formula gets a ' in front. */
void csv_add_text(struct buffer *buffer, const char *text);
void csv_add_figure(struct buffer *buffer, struct figure figure);

/* The three cells time,region,instance. */
void csv_add_origin(struct buffer *buffer, const perfdata_snapshot *snapshot);

/* The two cells name,labels. */
void csv_add_series(struct buffer *buffer, const perfdata_series *series);

#endif
