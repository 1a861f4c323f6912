#include "io/json.h"

#include "io/json-quick.h"

#include <math.h>

#define MAX_NODES 4096

static const char *const scalars[] = {
  "0",
  "-0",
  "7",
  "-12",
  "0.1",
  "2.50",
  "1798171955829258",
  "123456789012345678",
  "1e3",
  "-1.5E-7",
  "9007199254740993",
  "12345678901234567890123",
  "0.12345678901234567890",
  "179817195582.9258",
  "true",
  "false",
  "null",
  "\"\"",
  "\"plain\"",
  "\"größe\"",
  "\"a\\\"b\\\\\"",
  "\"\\u003c\\n\\/\"",
  "\"longer than sixteen bytes, with ]} and \\t inside\"",
};

static void
append_value (GString *text, GRand *random, int depth) /* NOLINT(misc-no-recursion) */
{
  static const char *const spaces[] = { "", "", "", " ", "\n\t" };
  int kind = depth < 4 ? g_rand_int_range (random, 0, 4) : 0;

  g_string_append (text, spaces[g_rand_int_range (random, 0, G_N_ELEMENTS (spaces))]);
  if (kind == 0)
    g_string_append (text, scalars[g_rand_int_range (random, 0, G_N_ELEMENTS (scalars))]);
  else if (kind == 1)
    g_string_append_printf (text, "%d.%0*d", g_rand_int_range (random, -1000000000, 1000000000),
                            g_rand_int_range (random, 1, 8), g_rand_int_range (random, 0, 100000));
  else
    {
      g_string_append_c (text, kind == 2 ? '[' : '{');
      for (int i = g_rand_int_range (random, 0, 4); i > 0; i--)
        {
          if (kind == 3)
            g_string_append_printf (text, " \"k\\t%d\" :", i);
          append_value (text, random, depth + 1);
          g_string_append (text, i > 1 ? " ," : "");
        }
      g_string_append_c (text, kind == 2 ? ']' : '}');
    }
}

static void
assert_same (const cJSON *a, const cJSON *b) /* NOLINT(misc-no-recursion) */
{
  for (; a != NULL && b != NULL; a = a->next, b = b->next)
    {
      g_assert_cmpint (a->type, ==, b->type);
      g_assert_cmpstr (a->string, ==, b->string);
      g_assert_cmpstr (a->valuestring, ==, b->valuestring);
      g_assert_true (a->valuedouble == b->valuedouble &&
                     signbit (a->valuedouble) == signbit (b->valuedouble));
      assert_same (a->child, b->child);
    }
  g_assert_true (a == b);
}

/* Returns whether the quick path took it. */
static bool
check (const GString *text)
{
  g_autofree cJSON *room = g_new (cJSON, MAX_NODES);
  g_autofree char *copy = memcpy (g_malloc0 (text->len + TF_JSON_PADDING), text->str, text->len);
  const cJSON *quick = tf_json_parse_quickly (copy, false,
                                              &(TfJsonNodes){ room, room + MAX_NODES });
  cJSON *theirs = cJSON_Parse (text->str);

  if (quick != NULL)
    assert_same (quick, theirs);
  cJSON_Delete (theirs);
  return quick != NULL;
}

/* Whatever the quick path takes, cJSON takes too, and makes the same of. */
static void
test_quick_path_agrees (void)
{
  static const char noise[] = "\"\\{}[],:.e-0u \x01";

  for (guint32 seed = 0; seed < 3000; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);

      append_value (text, random, 0);
      g_assert_true (check (text));
      text->str[g_rand_int_range (random, 0, (int) text->len)] =
          noise[g_rand_int_range (random, 0, sizeof noise - 1)];
      check (text);
      check (g_string_truncate (text, text->len / 2));
    }
}

static void
test_the_rest_is_left_to_cjson (void)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  g_autofree char *opening = g_strnfill (100, '[');
  g_autofree char *closing = g_strnfill (100, ']');
  g_autofree char *deep = g_strconcat (opening, closing, NULL);

  g_assert_nonnull (tf_json_parse (parser, tf_text (deep)));
  g_assert_cmpstr (tf_json_parse (parser, TF_TEXT ("\"\\u00e9\\ud83d\\udd25\""))->valuestring, ==,
                   "é🔥");
  g_assert_cmpstr (tf_json_parse (parser, TF_TEXT ("\"a\\u0000b\""))->valuestring, ==, "a b");
  g_assert_null (tf_json_parse (parser, TF_TEXT ("{\"a\":}")));
}

/* The second text has an escape that only cJSON takes. */
static void
test_large_numbers_stay_exact (void)
{
  static const char *const texts[] = {
    "[9007199254740992,9007199254740993,{\"a\":-9223372036854775808, \"b\": 1.5},\"é\"]",
    "[9007199254740992,9007199254740993,{\"a\":-9223372036854775808, \"b\": 1.5},\"\\u00e9\"]",
  };
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const cJSON *first = tf_json_parse_exactly (parser, tf_text (texts[i]))->child;
      g_autoptr (GString) object = g_string_new (NULL);

      g_assert_true (cJSON_IsNumber (first) && first->valuedouble == 9007199254740992.0);
      g_assert_cmpstr (first->next->valuestring, ==, "9007199254740993");
      tf_json_append (object, first->next->next);
      g_assert_cmpstr (object->str, ==, "{\"a\":\"-9223372036854775808\",\"b\":1.5}");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/quick-path-agrees", test_quick_path_agrees);
  g_test_add_func ("/json/the-rest-is-left-to-cjson", test_the_rest_is_left_to_cjson);
  g_test_add_func ("/json/large-numbers-stay-exact", test_large_numbers_stay_exact);
  return g_test_run ();
}
