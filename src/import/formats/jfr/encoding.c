#include "import/formats/jfr/encoding.h"

#define REPLACEMENT 0xfffd
#define FIRST_HIGH_SURROGATE 0xd800
#define FIRST_LOW_SURROGATE 0xdc00
#define SURROGATE_BITS 10

uint64_t
tf_jfr_take_varint (TfBytes *bytes)
{
  uint64_t value = 0;
  unsigned shift = 0;

  for (; shift < 56; shift += 7)
    {
      uint64_t byte = tf_bytes_take_number (bytes, 1);

      value |= (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
  return value | tf_bytes_take_number (bytes, 1) << shift;
}

float
tf_jfr_take_float (TfBytes *bytes)
{
  uint32_t bits = GUINT32_SWAP_LE_BE (tf_bytes_take_32 (bytes));
  float number;

  memcpy (&number, &bits, sizeof number);
  return number;
}

double
tf_jfr_take_double (TfBytes *bytes)
{
  uint64_t bits = tf_bytes_take_64 (bytes);
  double number;

  bits = GUINT64_SWAP_LE_BE (bits);
  memcpy (&number, &bits, sizeof number);
  return number;
}

void
tf_jfr_skip_string (TfBytes *bytes)
{
  uint64_t encoding = tf_bytes_take_number (bytes, 1);
  uint64_t length = encoding >= TF_JFR_STRING_CONSTANT ? tf_jfr_take_varint (bytes) : 0;

  if (encoding == TF_JFR_STRING_UTF16)
    for (; length > 0 && !bytes->is_overrun; length--)
      tf_jfr_take_varint (bytes);
  else if (encoding != TF_JFR_STRING_CONSTANT)
    tf_bytes_take (bytes, length);
}

/* Java's UTF-8 may spell each half of a surrogate pair as a character, which GLib rejects. */
static gunichar
take_utf8 (TfBytes *bytes)
{
  gunichar first = (gunichar) tf_bytes_take_number (bytes, 1);
  unsigned n_more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
  gunichar character = n_more > 0 ? first & (0x3fU >> n_more) : first;

  for (; n_more > 0; n_more--)
    character = character << 6 | (tf_bytes_take_number (bytes, 1) & 0x3f);
  return character;
}

/* @high holds the first half of a surrogate pair until the second comes. */
static void
append (GString *string, gunichar character, gunichar *high)
{
  gunichar half = character >> SURROGATE_BITS << SURROGATE_BITS;

  if (half == FIRST_LOW_SURROGATE && *high != 0)
    character = 0x10000 + ((*high - FIRST_HIGH_SURROGATE) << SURROGATE_BITS) + (character - half);
  *high = half == FIRST_HIGH_SURROGATE ? character : 0;
  if (*high == 0)
    g_string_append_unichar (string, character != 0 && g_unichar_validate (character)
                                         ? character
                                         : REPLACEMENT);
}

char *
tf_jfr_take_string (TfBytes *bytes)
{
  uint64_t encoding = tf_bytes_take_number (bytes, 1);
  uint64_t length = encoding >= TF_JFR_STRING_CONSTANT ? tf_jfr_take_varint (bytes) : 0;
  GString *string = g_string_new (NULL);
  gunichar high = 0;

  if (encoding == TF_JFR_STRING_UTF16)
    for (; length > 0 && !bytes->is_overrun; length--)
      append (string, (uint16_t) tf_jfr_take_varint (bytes), &high);
  else if (encoding != TF_JFR_STRING_CONSTANT)
    {
      TfBytes text = { .rest = tf_bytes_take (bytes, length) };

      while (text.rest.length > 0)
        append (string,
                encoding == TF_JFR_STRING_UTF8 ? take_utf8 (&text)
                                               : (gunichar) tf_bytes_take_number (&text, 1),
                &high);
    }
  return g_string_free (string, FALSE);
}
