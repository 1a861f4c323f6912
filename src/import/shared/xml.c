#include "import/shared/xml.h"

#define MAX_DEPTH 1000

static void
on_start (GMarkupParseContext *context, const char *element, const char **keys, const char **values,
          void *data, GError **error)
{
  TfXml *xml = data;

  g_string_truncate (xml->text, 0);
  if (++xml->depth > MAX_DEPTH)
    g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "too deep");
  else
    xml->enter (xml->reader, element, keys, values);
}

/* Only an error makes GMarkup stop. */
static void
on_end (GMarkupParseContext *context, const char *element, void *data, GError **error)
{
  TfXml *xml = data;

  xml->leave (xml->reader, element, (TfText){ xml->text->str, xml->text->len });
  g_string_truncate (xml->text, 0);
  xml->has_ended = --xml->depth == 0;
  if (xml->has_ended)
    g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_EMPTY, "the end");
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, void *data, GError **error)
{
  g_string_append_len (((TfXml *) data)->text, text, (gssize) length);
}

/* A writer that shortens its labels by bytes leaves half characters. */
static void
parse (TfXml *xml, TfText text)
{
  g_autofree char *repaired = NULL;

  if (!g_utf8_validate_len (text.data, text.length, NULL))
    {
      repaired = g_utf8_make_valid (text.data, (gssize) text.length);
      text = tf_text (repaired);
    }
  if (!g_markup_parse_context_parse (xml->context, text.data, (gssize) text.length, NULL))
    xml->is_damaged = !xml->has_ended;
}

size_t
tf_xml_feed (TfXml *xml, TfText text)
{
  static const GMarkupParser parser = { on_start, on_end, on_text, NULL, NULL };
  TfText tags = tf_text_drop (text, tf_text_after_last (text, '>').length);
  const char *start = memchr (tags.data, '<', tags.length);

  if (xml->has_ended || xml->is_damaged)
    return text.length;
  if (xml->context == NULL && start != NULL)
    {
      xml->context = g_markup_parse_context_new (&parser, 0, xml, NULL);
      xml->text = g_string_new (NULL);
      parse (xml, tf_text_between (start, tf_text_end (tags)));
    }
  else if (xml->context != NULL && tags.length > 0)
    parse (xml, tags);
  return tags.length;
}

void
tf_xml_finish (const TfXml *xml)
{
  int line = 1;

  if (xml->context != NULL)
    g_markup_parse_context_get_position (xml->context, &line, NULL);
  if (xml->is_damaged)
    tf_reader_warn (xml->reader, _ ("the XML is damaged at line %d; skipped all that follows"),
                    line);
  else if (!xml->has_ended)
    tf_reader_warn (xml->reader,
                    _ ("the file seems to be cut off at line %zu, so weight may be missing"),
                    (size_t) line);
}

void
tf_xml_clear (TfXml *xml)
{
  if (xml->context == NULL)
    return;
  g_markup_parse_context_free (xml->context);
  g_string_free (xml->text, TRUE);
}

TfText
tf_xml_get (const char **keys, const char **values, const char *key)
{
  for (size_t i = 0; keys[i] != NULL; i++)
    if (keys[i][0] == key[0] && g_str_equal (keys[i], key))
      return tf_text (values[i]);
  return TF_TEXT ("");
}
