#include "requests/merge-ids.h"

#define PLACEHOLDER "{id}"
#define UUID_LENGTH 36
#define MIN_HASH_LENGTH 16

/* A word with a digit is an id if it takes this many values in names that are otherwise alike. So
 * `v1` and `v2` stay. */
#define MIN_VALUES_OF_WORD 5

/* Names of one word, such as `s3` and `sha256`, have nothing else in which they could be alike. */
#define MIN_VALUES_OF_WHOLE_NAME 20

/* Any part of a path is an id if it takes this many values, and most of them are rare. */
#define MIN_VALUES_OF_SEGMENT 20
#define RARE_USES 20

/* A name this rare joins the names with an id in the same place, although it has no digit. */
#define STRAY_USES 3

/* Later segments of a path are left as they are, which bounds the work. */
#define MAX_SEGMENTS 16

/* Numbers the pairs of a group and a text. */
typedef struct {
  TfNames texts;
  TfKeys pairs;
} Numbering;

static uint32_t
number_text (Numbering *numbering, uint32_t group, TfText text)
{
  return tf_keys_add (&numbering->pairs,
                      tf_key_from_pair (group, tf_names_add (&numbering->texts, text)));
}

static const char *
get_numbered_text (const Numbering *numbering, uint32_t number)
{
  return numbering->texts.texts.items[(uint32_t) numbering->pairs.keys.items[number]].data;
}

static void
numbering_clear (Numbering *numbering)
{
  tf_names_clear (&numbering->texts);
  tf_keys_clear (&numbering->pairs);
}

static TfText
as_text (const GString *string)
{
  return (TfText){ string->str, string->len };
}

static bool
starts_with_uuid (const char *text)
{
  for (size_t i = 0; i < UUID_LENGTH; i++)
    {
      bool is_dash = i == 8 || i == 13 || i == 18 || i == 23;

      if (is_dash ? text[i] != '-' : !g_ascii_isxdigit (text[i]))
        return false;
    }
  return !g_ascii_isalnum (text[UUID_LENGTH]);
}

/* The letters and digits that @text starts with. */
static TfText
get_word (const char *text)
{
  TfText word = { text, 0 };

  while (g_ascii_isalnum (text[word.length]))
    word.length++;
  return word;
}

static bool
has_digit (TfText word)
{
  for (size_t i = 0; i < word.length; i++)
    if (tf_is_digit (word.data[i]))
      return true;
  return false;
}

static bool
is_hash (TfText word)
{
  return word.length >= MIN_HASH_LENGTH && has_digit (word) &&
         strspn (word.data, "0123456789abcdefABCDEF") == word.length;
}

/* @word lies in a name that starts at @name. */
static bool
is_numeric_segment (TfText word, const char *name)
{
  return word.data > name && word.data[-1] == '/' && tf_text_is_digits (word) &&
         strchr ("/ ?)", *tf_text_end (word)) != NULL;
}

/* Replaces what is an id by its form alone, and drops the query of a path. */
static void
replace_plain_ids (GString *result, const char *name)
{
  bool is_in_path = false;

  g_string_truncate (result, 0);
  for (const char *rest = name; *rest != '\0';)
    {
      TfText word = starts_with_uuid (rest) ? (TfText){ rest, UUID_LENGTH } : get_word (rest);

      if (*rest == '?' && is_in_path)
        rest += strcspn (rest, " ");
      else if (word.length == 0)
        {
          is_in_path = *rest == '/' || (is_in_path && *rest != ' ');
          g_string_append_c (result, *rest++);
        }
      else
        {
          if (starts_with_uuid (rest) || is_hash (word) || is_numeric_segment (word, name))
            g_string_append (result, PLACEHOLDER);
          else
            g_string_append_len (result, word.data, (gssize) word.length);
          rest += word.length;
        }
    }
}

/* Moves *@rest past the next word with a digit, and appends what comes before it to @passed.
 * Returns the word, which is empty at the end. */
static TfText
take_word_with_digit (const char **rest, GString *passed)
{
  while (**rest != '\0')
    {
      TfText word = get_word (*rest);
      size_t length = MAX (word.length, 1);

      *rest += length;
      if (has_digit (word))
        return word;
      g_string_append_len (passed, word.data, (gssize) length);
    }
  return TF_TEXT ("");
}

/* A pattern is a name with all its words with digits taken out, and a slot is the place of one of
 * those in a pattern. */
typedef struct {
  Numbering patterns;
  TfKeys slots;    /* pairs of a pattern and a position */
  Numbering words; /* grouped by slot */
  TfIds n_values;  /* for each slot */
  GString *buffer;
} WordCounts;

static uint32_t
find_pattern (WordCounts *counts, const TfUsedName *name)
{
  const char *rest = name->text;

  g_string_truncate (counts->buffer, 0);
  while (take_word_with_digit (&rest, counts->buffer).length > 0)
    g_string_append (counts->buffer, PLACEHOLDER);
  return number_text (&counts->patterns, name->group, as_text (counts->buffer));
}

static void
count_words (WordCounts *counts, const char *name, uint32_t pattern)
{
  TfText word;

  for (uint32_t i = 0; (word = take_word_with_digit (&name, counts->buffer)).length > 0; i++)
    {
      uint32_t slot = tf_keys_add (&counts->slots, tf_key_from_pair (pattern, i));
      size_t n_known = counts->words.pairs.keys.length;

      if (slot >= counts->n_values.length)
        tf_vector_push (&counts->n_values, 0);
      if (counts->n_values.items[slot] < MIN_VALUES_OF_WHOLE_NAME &&
          number_text (&counts->words, slot, word) == n_known)
        counts->n_values.items[slot]++;
    }
}

static void
replace_varying_words (const WordCounts *counts, const char *name, uint32_t pattern)
{
  uint32_t min_values = get_word (name).length == strlen (name) ? MIN_VALUES_OF_WHOLE_NAME
                                                                : MIN_VALUES_OF_WORD;
  TfText word;

  g_string_truncate (counts->buffer, 0);
  for (uint32_t i = 0; (word = take_word_with_digit (&name, counts->buffer)).length > 0; i++)
    {
      uint32_t slot = tf_keys_find (&counts->slots, tf_key_from_pair (pattern, i));

      if (counts->n_values.items[slot] >= min_values)
        word = TF_TEXT (PLACEHOLDER);
      g_string_append_len (counts->buffer, word.data, (gssize) word.length);
    }
}

static void
merge_words (TfUsedNames *names, TfNames *storage)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  g_autofree uint32_t *patterns = g_new (uint32_t, names->length + 1);
  WordCounts counts = { .buffer = buffer };

  for (size_t i = 0; i < names->length; i++)
    {
      replace_plain_ids (buffer, names->items[i].text);
      names->items[i].text = tf_names_intern (storage, as_text (buffer));
      patterns[i] = find_pattern (&counts, &names->items[i]);
      count_words (&counts, names->items[i].text, patterns[i]);
    }
  for (size_t i = 0; i < names->length; i++)
    {
      replace_varying_words (&counts, names->items[i].text, patterns[i]);
      names->items[i].text = tf_names_intern (storage, as_text (buffer));
    }

  numbering_clear (&counts.patterns);
  numbering_clear (&counts.words);
  tf_keys_clear (&counts.slots);
  tf_ids_clear (&counts.n_values);
}

/* Returns the slash that starts the path in @name, or NULL. gRPC's `/shop.Cart/Add` is no path. */
static const char *
find_path (const char *name)
{
  const char *slash = strchr (name, '/');
  const char *second = slash != NULL ? strchr (slash + 1, '/') : NULL;

  if (slash == NULL || (slash > name && slash[-1] != ' ' && slash[-1] != ':'))
    return NULL;
  if (second != NULL && g_ascii_isupper (second[1]) &&
      tf_text_contains (tf_text_between (slash, second), '.'))
    return NULL;
  return slash;
}

/* A template is a name with a placeholder for one segment of its path. */
typedef struct {
  size_t n_names;
  size_t n_rare_names;
  bool is_a_name; /* one of those names is the template itself */
} Template;

typedef struct {
  Numbering names;
  TF_VECTOR (size_t) n_uses; /* for each of those */
  Numbering template_texts;
  TF_VECTOR (Template) templates;
  TfIds templates_of_names; /* of one name after another */
  TfIds ends;               /* in those, for each name */
} SegmentCounts;

static void
count_templates (SegmentCounts *counts, uint32_t number, GString *buffer)
{
  const char *name = get_numbered_text (&counts->names, number);
  uint32_t group = (uint32_t) (counts->names.pairs.keys.items[number] >> 32);
  const char *slash = find_path (name);

  for (size_t i = 0; i < MAX_SEGMENTS && slash != NULL && *slash == '/'; i++)
    {
      const char *end = slash + 1 + strcspn (slash + 1, "/ ");
      Template *template;
      uint32_t id;

      g_string_append_len (g_string_truncate (buffer, 0), name, slash + 1 - name);
      g_string_append (buffer, PLACEHOLDER);
      g_string_append (buffer, end);
      id = number_text (&counts->template_texts, group, as_text (buffer));
      if (id >= counts->templates.length)
        tf_vector_push (&counts->templates, (Template){ 0 });

      template = &counts->templates.items[id];
      template->n_names++;
      template->n_rare_names += counts->n_uses.items[number] < RARE_USES;
      template->is_a_name |= g_str_equal (buffer->str, name);
      if (end > slash + 1 && !g_str_equal (buffer->str, name))
        tf_vector_push (&counts->templates_of_names, id);
      slash = end;
    }
  tf_vector_push (&counts->ends, (uint32_t) counts->templates_of_names.length);
}

/* Returns the template that the name with this @number is merged into, or TF_NONE. */
static uint32_t
choose_template (const SegmentCounts *counts, uint32_t number, bool may_be_stray)
{
  uint32_t first = number > 0 ? counts->ends.items[number - 1] : 0;

  for (uint32_t i = counts->ends.items[number]; i-- > first;)
    {
      uint32_t id = counts->templates_of_names.items[i];
      const Template *template = &counts->templates.items[id];

      if (template->n_names >= MIN_VALUES_OF_SEGMENT &&
          2 * template->n_rare_names > template->n_names)
        return id;
      if (may_be_stray && template->is_a_name && counts->n_uses.items[number] < STRAY_USES)
        return id;
    }
  return TF_NONE;
}

static void
merge_segments (TfUsedNames *names, TfNames *storage)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  g_autofree uint32_t *numbers = g_new (uint32_t, names->length + 1);
  SegmentCounts counts = { 0 };
  bool has_many_ids;

  for (size_t i = 0; i < names->length; i++)
    {
      numbers[i] = number_text (&counts.names, names->items[i].group,
                                tf_text (names->items[i].text));
      if (numbers[i] >= counts.n_uses.length)
        tf_vector_push (&counts.n_uses, 0);
      counts.n_uses.items[numbers[i]] += names->items[i].n_uses;
    }
  for (uint32_t number = 0; number < counts.n_uses.length; number++)
    count_templates (&counts, number, buffer);

  /* Among a handful of names, `/users/me` is as rare as any id. */
  has_many_ids = names->length >= counts.n_uses.length + MIN_VALUES_OF_SEGMENT;
  for (size_t i = 0; i < names->length; i++)
    {
      uint32_t template = choose_template (&counts, numbers[i], has_many_ids);

      if (template != TF_NONE)
        names->items[i].text =
            tf_names_intern (storage,
                             tf_text (get_numbered_text (&counts.template_texts, template)));
    }

  numbering_clear (&counts.names);
  numbering_clear (&counts.template_texts);
  tf_vector_clear (&counts.n_uses);
  tf_vector_clear (&counts.templates);
  tf_ids_clear (&counts.templates_of_names);
  tf_ids_clear (&counts.ends);
}

void
tf_merge_ids (TfUsedNames *names, TfNames *storage)
{
  merge_words (names, storage);
  merge_segments (names, storage);
}
