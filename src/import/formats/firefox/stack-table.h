/* Turns the tables of stacks, frames and functions of a Firefox profile into the recording's
 * stacks. */

#pragma once

#include "import/formats/firefox/libraries.h"

/* What those tables refer to. All of it is borrowed. */
typedef struct {
  TfReader *reader;
  TfLibrarian *librarian;
  const TfLibraries *libraries;
  const TfCells *strings; /* decoded */
  TfText sources;         /* the table of source files, if the profile has one */
} TfTableContext;

/* Returns the stack for each row of the "stackTable" in @owner, which is a thread or the tables
 * that all threads share. */
TfIds tf_read_stack_table (const TfTableContext *context, const TfJsonObject *owner);

/* The string whose index is in @row of @indices, or an empty text. */
TfText tf_find_string (const TfCells *strings, const TfNumbers *indices, size_t row);
