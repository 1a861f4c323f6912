/* What Python's cProfile and profile save: a marshalled dictionary from each function, which is a
 * tuple of file, line and name, to its calls, its times and a dictionary of its callers. */

#include "import/formats/pstats/marshal.h"
#include "import/shared/call-graph.h"
#include "import/shared/line-reader.h"

/* Each byte can become a value of forty. */
#define MAX_MEGABYTES 128

enum {
  KEY_FILE,
  KEY_LINE,
  KEY_NAME,
};

/* In the numbers of a caller, the two counts have changed places. */
enum {
  ENTRY_N_PRIMITIVE_CALLS,
  ENTRY_N_CALLS,
  ENTRY_OWN_TIME,
  ENTRY_TOTAL_TIME,
  ENTRY_CALLERS,
  CALLER_N_CALLS = ENTRY_N_PRIMITIVE_CALLS,
};

typedef struct {
  TfReader reader;
  GString *bytes;
  TfMarshal marshal;
  TfCallGraph graph;
} Pstats;

static double
get_number (const Pstats *self, TfMarshalValue tuple, size_t index)
{
  return tf_marshal_get (&self->marshal, tuple, index).number;
}

static void
add_seconds (int64_t *cost, double seconds)
{
  *cost = tf_add_weights (*cost, tf_weight_from_double (seconds * TF_NANOSECONDS_PER_SECOND));
}

/* Functions that are built in have the file `~`. */
static uint32_t
add_frame (Pstats *self, TfMarshalValue key)
{
  TfFrameFacts facts = {
    .name = tf_marshal_get (&self->marshal, key, KEY_NAME).text,
    .file = tf_marshal_get (&self->marshal, key, KEY_FILE).text,
    .line = tf_weight_from_double (get_number (self, key, KEY_LINE)),
  };

  if (tf_text_equal (facts.file, TF_TEXT ("~")))
    facts.file = TF_TEXT ("");
  facts.module = facts.file;
  return tf_reader_add_frame (&self->reader, facts);
}

/* The module `profile` has only the number of calls for each caller. */
static void
add_function (Pstats *self, TfMarshalValue key, TfMarshalValue entry)
{
  TfMarshalValue callers = tf_marshal_get (&self->marshal, entry, ENTRY_CALLERS);
  uint32_t node = tf_call_graph_add_node (&self->graph, add_frame (self, key));
  double total = get_number (self, entry, ENTRY_TOTAL_TIME);
  double n_calls = get_number (self, entry, ENTRY_N_CALLS);
  double n_unexplained = n_calls;

  add_seconds (tf_call_graph_get_own_costs (&self->graph, node, 0),
               get_number (self, entry, ENTRY_OWN_TIME));
  for (size_t i = 0; i + 1 < callers.n_items; i += 2)
    {
      uint32_t caller =
          tf_call_graph_add_node (&self->graph,
                                  add_frame (self, tf_marshal_get (&self->marshal, callers, i)));
      TfMarshalValue call = tf_marshal_get (&self->marshal, callers, i + 1);
      bool is_count = call.type == TF_MARSHAL_NUMBER;

      n_unexplained -= is_count ? call.number : get_number (self, call, CALLER_N_CALLS);
      add_seconds (tf_call_graph_get_call_costs (&self->graph, caller, node),
                   is_count ? total * call.number / MAX (n_calls, 1)
                            : get_number (self, call, ENTRY_TOTAL_TIME));
    }

  /* A call that has no caller came from outside the profile. */
  if (n_unexplained > 0)
    add_seconds (tf_call_graph_get_call_costs (&self->graph, TF_CALL_GRAPH_ROOT, node), total);
}

static void
finish (TfReader *reader)
{
  Pstats *self = (Pstats *) reader;
  bool is_whole = tf_marshal_read (&self->marshal, (TfText){ self->bytes->str, self->bytes->len });
  TfMarshalValue all = self->marshal.values.length > 0 ? self->marshal.values.items[0]
                                                       : (TfMarshalValue){ 0 };
  TfSample model = tf_sample_new (TF_ROOT);
  size_t n_calls = 0;

  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_TIME), &tf_unit_microseconds);
  for (size_t i = 0; i + 1 < all.n_items; i += 2)
    {
      TfMarshalValue entry = tf_marshal_get (&self->marshal, all, i + 1);

      /* Python gives each function a dictionary of its own, so there are fewer calls than bytes. */
      n_calls += tf_marshal_get (&self->marshal, entry, ENTRY_CALLERS).n_items;
      if (n_calls > self->bytes->len)
        {
          is_whole = false;
          break;
        }
      add_function (self, tf_marshal_get (&self->marshal, all, i), entry);
    }

  model.decimals = TF_NANOSECOND_DECIMALS;
  tf_reader_add_call_graph (reader, &self->graph, model);
  if (!is_whole)
    tf_reader_warn (reader, _ ("the file is damaged or cut off, so functions are missing"));
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  GString *bytes = ((Pstats *) reader)->bytes;

  if (bytes->len + text.length > (size_t) MAX_MEGABYTES << 20)
    tf_reader_fail (reader, _ ("larger than %d MB, the limit for this format"), MAX_MEGABYTES);
  return tf_reader_gather (reader, bytes, text);
}

static void
init (TfReader *reader)
{
  Pstats *self = (Pstats *) reader;

  self->bytes = g_string_new (NULL);
  tf_call_graph_init (&self->graph, 1);
}

static void
clear (TfReader *reader)
{
  Pstats *self = (Pstats *) reader;

  g_string_free (self->bytes, TRUE);
  tf_marshal_clear (&self->marshal);
  tf_call_graph_clear (&self->graph);
}

/* A dictionary whose first key is a tuple of three. The high bit of a type does not matter here. */
static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (head.length >= 3 && (head.data[0] & 0x7f) == '{' &&
                                   ((head.data[1] & 0x7f) == ')' || (head.data[1] & 0x7f) == '(') &&
                                   head.data[2] == 3);
}

const TfFormat tf_format_pstats = {
  .name = "pstats",
  .reader_size = sizeof (Pstats),
  .is_read_whole = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
