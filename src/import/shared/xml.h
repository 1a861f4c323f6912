/* Feeds one XML document to GMarkup, which expands no entity of the document's own and fetches
 * nothing. What stands before and after the document is passed over. */

#pragma once

#include "import/reader.h"

/* The reader sets the first three, and zeroes the rest. */
typedef struct {
  void (*enter) (TfReader *reader, const char *element, const char **keys, const char **values);
  void (*leave) (TfReader *reader, const char *element, TfText text); /* since its last tag */
  TfReader *reader;

  GMarkupParseContext *context;
  GString *text;
  size_t depth;
  bool has_ended;
  bool is_damaged;
} TfXml;

/* For TfFormat.feed. */
size_t tf_xml_feed (TfXml *xml, TfText text);

/* Warns if the document was damaged or cut off. */
void tf_xml_finish (const TfXml *xml);
void tf_xml_clear (TfXml *xml);

/* The value of an attribute, or an empty text. */
TfText tf_xml_get (const char **keys, const char **values, const char *key);
