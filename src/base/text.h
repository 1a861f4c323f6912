/* A borrowed run of bytes, which need not end in NUL, and a cursor over its lines. */

#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  const char *data;
  size_t length;
} TfText;

#define TF_TEXT(literal) ((TfText){ "" literal, sizeof (literal) - 1 })

#define TF_BYTE_ORDER_MARK TF_TEXT ("\xef\xbb\xbf")

/* Whether @text is valid UTF-8 without control characters, as every name in a profile is. */
bool tf_text_is_clean (TfText text);

/* Returns a copy with U+FFFD for invalid UTF-8 and a space for each control character. */
char *tf_text_repair (TfText text);

/* Frees *@string, and stores a copy of @text, which may be the same or NULL. */
static inline void
tf_replace_string (char **string, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*string);
  *string = copy;
}

static inline TfText
tf_text (const char *string)
{
  return (TfText){ string, strlen (string) };
}

/* g_string_append_len() is inlined like this only from GLib 2.76 on. */
static inline void
tf_string_append_text (GString *string, TfText text)
{
  if (G_UNLIKELY (text.length == 0 || string->len + text.length >= string->allocated_len))
    {
      g_string_append_len (string, text.data, (gssize) text.length);
      return;
    }
  memcpy (string->str + string->len, text.data, text.length);
  string->len += text.length;
  string->str[string->len] = '\0';
}

static inline TfText
tf_text_from_bytes (GBytes *bytes)
{
  return g_bytes_get_size (bytes) > 0
             ? (TfText){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }
             : TF_TEXT ("");
}

static inline TfText
tf_text_between (const char *start, const char *end)
{
  return (TfText){ start, (size_t) (end - start) };
}

static inline const char *
tf_text_end (TfText text)
{
  return text.data + text.length;
}

static inline TfText
tf_text_skip (TfText text, size_t count)
{
  return (TfText){ text.data + count, text.length - count };
}

static inline TfText
tf_text_drop (TfText text, size_t count)
{
  return (TfText){ text.data, text.length - count };
}

static inline bool
tf_text_equal (TfText a, TfText b)
{
  return a.length == b.length && (a.length == 0 || memcmp (a.data, b.data, a.length) == 0);
}

static inline bool
tf_text_has_prefix (TfText text, TfText prefix)
{
  return text.length >= prefix.length && memcmp (text.data, prefix.data, prefix.length) == 0;
}

static inline bool
tf_text_has_suffix (TfText text, TfText suffix)
{
  return text.length >= suffix.length &&
         memcmp (tf_text_end (text) - suffix.length, suffix.data, suffix.length) == 0;
}

static inline const char *
tf_text_find (TfText text, TfText needle)
{
  return memmem (text.data, text.length, needle.data, needle.length);
}

static inline bool
tf_text_contains (TfText text, char c)
{
  return memchr (text.data, c, text.length) != NULL;
}

static inline bool
tf_is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline bool
tf_is_digit (char c)
{
  return c >= '0' && c <= '9';
}

static inline TfText
tf_text_trim_start (TfText text)
{
  while (text.length > 0 && tf_is_blank (text.data[0]))
    text = tf_text_skip (text, 1);
  return text;
}

static inline TfText
tf_text_trim_end (TfText text)
{
  while (text.length > 0 && tf_is_blank (text.data[text.length - 1]))
    text.length--;
  return text;
}

static inline TfText
tf_text_trim (TfText text)
{
  return tf_text_trim_end (tf_text_trim_start (text));
}

/* How many digits @text starts with. */
static inline size_t
tf_text_count_digits (TfText text)
{
  size_t count = 0;

  while (count < text.length && tf_is_digit (text.data[count]))
    count++;
  return count;
}

static inline bool
tf_text_is_digits (TfText text)
{
  return text.length > 0 && tf_text_count_digits (text) == text.length;
}

/* Removes the first word from @text and returns it; an empty word means that none is left. */
static inline TfText
tf_text_take_word (TfText *text)
{
  TfText rest = tf_text_trim_start (*text);
  size_t length = 0;

  while (length < rest.length && !tf_is_blank (rest.data[length]))
    length++;
  *text = tf_text_skip (rest, length);
  return (TfText){ rest.data, length };
}

/* What follows the last @separator, or all of @text. */
static inline TfText
tf_text_after_last (TfText text, char separator)
{
  const char *found = memrchr (text.data, separator, text.length);

  return found != NULL ? tf_text_between (found + 1, tf_text_end (text)) : text;
}

typedef struct {
  TfText rest;
  bool at_end;        /* nothing follows @rest, so its last line needs no line break */
  bool lacks_newline; /* the line taken last had none */
  uint64_t number;    /* how many lines were taken */
} TfLines;

/* Takes the next whole line, without its LF or CRLF, and without the byte order mark that stands
 * where two files were joined. */
static inline bool
tf_lines_next (TfLines *lines, TfText *line)
{
  const char *newline = memchr (lines->rest.data, '\n', lines->rest.length);

  if (G_UNLIKELY (newline == NULL && (!lines->at_end || lines->rest.length == 0)))
    return false;

  lines->lacks_newline = newline == NULL;
  *line = newline != NULL ? tf_text_between (lines->rest.data, newline) : lines->rest;
  lines->rest = tf_text_skip (lines->rest, line->length + (newline != NULL));
  lines->number++;
  while (line->length > 0 && line->data[line->length - 1] == '\r')
    line->length--;
  if (G_UNLIKELY (tf_text_has_prefix (*line, TF_BYTE_ORDER_MARK)))
    *line = tf_text_skip (*line, TF_BYTE_ORDER_MARK.length);
  return true;
}
