/* OTLP's protobuf and Zipkin's JSON, and when a trace of a growing file counts. */

#include "helpers.h"

#include "follow/settling.h"
#include "import/formats/otlp/to-json.h"
#include "io/protobuf.h"

static char *
fold_sample (const char *name, const char *arguments)
{
  g_autofree char *path = g_build_filename (TF_SAMPLES, name, NULL);
  g_autofree char *text = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  return fold_text ((TfText){ text, length }, arguments);
}

static void
test_protobuf_keeps_attributes (void)
{
  const char *expected = "[web] GET /cart 300\n[web] GET /cart;[stock] look üp 600\n";

  assert_text (fold_sample ("otlp-protobuf", "--where rows=7 --where error=true"), expected);
  assert_text (fold_sample ("otlp-framed", "--where 'list=[true,{\"k\":\"AAE=\"}]'"), expected);
}

static void
test_protobuf_that_nests_too_deeply (void)
{
  static const uint32_t to_the_top[] = { 2, 1, 1, 1 };
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GString) wrapper = g_string_new (NULL);
  g_autoptr (GString) json = g_string_new (NULL);

  for (size_t level = 0; level < 60; level++)
    {
      tf_protobuf_add_message (wrapper, 1, bytes);
      tf_protobuf_add_message (bytes, 5, wrapper);
    }
  for (size_t i = 0; i < G_N_ELEMENTS (to_the_top); i++)
    {
      tf_protobuf_add_message (wrapper, to_the_top[i], bytes);
      g_string_append_len (bytes, wrapper->str, (gssize) wrapper->len);
      g_string_truncate (wrapper, 0);
    }
  g_assert_false (tf_otlp_append_as_json (json, AS_TEXT (bytes)));
  g_assert_nonnull (strstr (json->str, "arrayValue"));
}

static void
test_zipkin_joins_the_parts_of_a_span (void)
{
  assert_text (fold_sample ("zipkin", "--where error=true --where peer.service=stock"),
               "[web] get /cart 300\n[web] get /cart;[web] call 200\n"
               "[web] get /cart;[web] call;[stock] look up 400\n");
  assert_fold_made (
      make_json ("[{'traceId':'a','id':'1','timestamp':5,'duration':9},"
                 "{'traceId':'a','id':'2','parentId':'1','duration':3},7]"),
      "",
      "[unknown_service] unknown 9\n"
      "! input: skipped 1 entry that is damaged or lacks a usable time or weight, at byte 106\n"
      "! input: skipped 1 span without a timestamp\n");
}

/* Each letter of @spans adds one to the trace of that number, which follows it: r a root, s a
 * server and c any other child. */
static void
add_spans (TfRecording *recording, TfSettling *settling, const char *spans, int64_t second)
{
  for (const char *span = spans; *span != '\0'; span += 2)
    {
      uint32_t trace = tf_recording_add_trace (recording, (TfText){ span + 1, 1 }, true);

      tf_vector_push (&recording->spans,
                      (TfSpan){ .trace = trace,
                                .has_reference = span[0] != 'r',
                                .kind = span[0] == 's' ? TF_SPAN_SERVER : TF_SPAN_INTERNAL });
    }
  tf_settling_note (settling, strlen (spans) / 2, 0, second * G_TIME_SPAN_SECOND);
}

/* The trace of each span that counts at that time. */
static char *
list_settled (const TfRecording *recording, TfSettling *settling, int64_t second)
{
  TfRecording copy = { .spans.length = recording->spans.length };
  g_autofree TfSpan *spans = g_memdup2 (recording->spans.items,
                                        recording->spans.length * sizeof *spans);
  GString *list = g_string_new (NULL);

  copy.spans.items = spans;
  copy.traces = recording->traces;
  tf_settling_advance (settling, second * G_TIME_SPAN_SECOND);
  tf_settling_hold_back (settling, &copy);
  for (size_t i = 0; i < copy.spans.length; i++)
    g_string_append (list, copy.traces.items[spans[i].trace].id);
  return g_string_free (list, FALSE);
}

static void
test_a_trace_settles (void)
{
  g_autoptr (TfRecording) recording = tf_recording_new ();
  TfSettling settling = { 0 };

  add_spans (recording, &settling, "r1r2s3", 0);
  assert_text (list_settled (recording, &settling, 4), "");
  add_spans (recording, &settling, "s2", 5);
  assert_text (list_settled (recording, &settling, 7), "1");
  assert_text (list_settled (recording, &settling, 12), "122");
  assert_text (list_settled (recording, &settling, 31), "1232");
  tf_settling_clear (&settling);
}

static void
test_roots_that_are_reported_elsewhere (void)
{
  g_autoptr (TfRecording) recording = tf_recording_new ();
  TfSettling settling = { 0 };

  add_spans (recording, &settling, "s1s2c3", 0);
  assert_text (list_settled (recording, &settling, 7), "12");
  tf_settling_clear (&settling);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace-formats/protobuf-keeps-attributes", test_protobuf_keeps_attributes);
  g_test_add_func ("/trace-formats/protobuf-that-nests-too-deeply",
                   test_protobuf_that_nests_too_deeply);
  g_test_add_func ("/trace-formats/zipkin-joins-the-parts-of-a-span",
                   test_zipkin_joins_the_parts_of_a_span);
  g_test_add_func ("/trace-formats/a-trace-settles", test_a_trace_settles);
  g_test_add_func ("/trace-formats/roots-that-are-reported-elsewhere",
                   test_roots_that_are_reported_elsewhere);
  return g_test_run ();
}
