#include "import/shared/elements.h"

#include "base/workers.h"

typedef struct {
  size_t length;
  size_t position;
} Entry;

typedef struct {
  GString *texts;
  TF_VECTOR (Entry) entries;
  TfReader *reader;
} Batch;

struct TfElements {
  TfReader *reader;
  TfElementFunc read;
  TfJsonParser *parser;
  size_t n_bytes; /* added so far */
  TfWorkers *workers;
  Batch *batch;           /* being filled */
  GPtrArray *spare_texts; /* fresh memory would cost its page faults again */
};

static void
read_batch (void *job, void *data)
{
  Batch *batch = job;
  const TfElements *elements = data;
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  const char *text = batch->texts->str;

  batch->reader = tf_reader_new (elements->reader->format, elements->reader->name,
                                 elements->reader->settings);
  for (const Entry *entry = batch->entries.items;
       entry < batch->entries.items + batch->entries.length; entry++)
    {
      elements->read (batch->reader, parser, (TfText){ text, entry->length }, entry->position);
      text += entry->length;
    }
}

static void
collect_batch (void *job, void *data)
{
  g_autofree Batch *batch = job;
  TfElements *elements = data;

  g_ptr_array_add (elements->spare_texts, g_string_truncate (batch->texts, 0));
  tf_reader_absorb (elements->reader, batch->reader, 0);
  tf_reader_free (batch->reader);
  tf_vector_clear (&batch->entries);
}

static void
free_text (void *text)
{
  g_string_free (text, TRUE);
}

TfElements *
tf_elements_new (TfReader *reader, TfElementFunc read)
{
  TfElements *elements = g_new (TfElements, 1);

  *elements = (TfElements){
    .reader = reader,
    .read = read,
    .parser = tf_json_parser_new (),
    .spare_texts = g_ptr_array_new_with_free_func (free_text),
  };
  return elements;
}

/* There may be room for only one such tree, and only for a moment. */
static void
read_large (TfElements *elements, TfText element, size_t position)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();

  tf_elements_flush (elements);
  elements->read (elements->reader, parser, element, position);
}

void
tf_elements_add (TfElements *elements, TfText element, size_t position)
{
  const TfReadSettings *settings = elements->reader->settings;

  if (element.length >= TF_JSON_LARGE)
    {
      read_large (elements, element, position);
      return;
    }

  /* A small file is done before threads would have started. */
  elements->n_bytes += element.length;
  if (settings->n_threads == 1 || elements->n_bytes < settings->chunk_size)
    {
      elements->read (elements->reader, elements->parser, element, position);
      return;
    }

  if (elements->workers == NULL)
    elements->workers = tf_workers_new (settings->n_threads, read_batch, collect_batch, elements);
  if (elements->batch == NULL)
    {
      elements->batch = g_new0 (Batch, 1);
      elements->batch->texts = elements->spare_texts->len > 0
                                   ? g_ptr_array_steal_index_fast (elements->spare_texts, 0)
                                   : g_string_sized_new (settings->chunk_size * 2);
    }

  g_string_append_len (elements->batch->texts, element.data, (gssize) element.length);
  tf_vector_push (&elements->batch->entries, (Entry){ element.length, position });
  if (elements->batch->texts->len >= settings->chunk_size * 3 / 2)
    tf_workers_add (elements->workers, g_steal_pointer (&elements->batch));
}

void
tf_elements_flush (TfElements *elements)
{
  if (elements->batch != NULL)
    tf_workers_add (elements->workers, g_steal_pointer (&elements->batch));
  g_clear_pointer (&elements->workers, tf_workers_finish);
  g_ptr_array_set_size (elements->spare_texts, 0);
}

void
tf_elements_free (TfElements *elements)
{
  tf_elements_flush (elements);
  tf_json_parser_free (elements->parser);
  g_ptr_array_unref (elements->spare_texts);
  g_free (elements);
}
