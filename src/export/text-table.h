/* Aligns columns of text for a terminal. */

#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct TfTextTable TfTextTable;

/* @alignments has a letter for each column: l for left, r for right. */
TfTextTable *tf_text_table_new (const char *alignments);

/* Adds the next cell, row by row. The second takes ownership of @text. */
void tf_text_table_add (TfTextTable *table, const char *text);
void tf_text_table_take (TfTextTable *table, char *text);

void tf_text_table_write (FILE *output, const TfTextTable *table);
void tf_text_table_free (TfTextTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfTextTable, tf_text_table_free)
