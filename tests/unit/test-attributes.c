/* What is kept of spans and samples beside their times, and what comes back from a snapshot. */

#include "helpers.h"

#include "export/export.h"
#include "export/snapshot.h"
#include "io/protobuf.h"
#include "model/pprof-fields.h"

static const char otlp[] =
    "{'resourceSpans':[{'resource':{'attributes':["
    "{'key':'service.name','value':{'stringValue':'web'}},"
    "{'key':'process.pid','value':{'intValue':41}}]},"
    "'scopeSpans':[{'scope':{'name':'http','version':'2'},'spans':["
    "{'traceId':'t','spanId':'00f067aa0ba902b7','name':'GET','kind':2,"
    "'startTimeUnixNano':'1000000','endTimeUnixNano':'1090000','attributes':["
    "{'key':'sql','value':{'stringValue':'SELECT\\n\\'a\\''}},"
    "{'key':'thread.id','value':{'intValue':'9007199254740993'}},"
    "{'key':'least','value':{'intValue':-9223372036854775808}},"
    "{'key':'whole','value':{'doubleValue':2}},{'key':'tenth','value':{'doubleValue':0.1}},"
    "{'key':'nan','value':{'doubleValue':'NaN'}},{'key':'digits','value':{'stringValue':'200'}},"
    "{'key':'hit','value':{'boolValue':false}},{'key':'raw','value':{'bytesValue':'AAE='}},"
    "{'key':'none','value':{}},{'key':'list','value':{'arrayValue':{'values':["
    "{'intValue':'1'},{'kvlistValue':{'values':[{'key':'k','value':{'stringValue':'v'}}]}},{}]}}}],"
    "'status':{'code':'STATUS_CODE_ERROR','message':'timeout'},"
    "'events':[{'timeUnixNano':'1050000','name':'retry','attributes':["
    "{'key':'attempt','value':{'intValue':2}}]}],"
    "'links':[{'traceId':'u','spanId':'ffffffff00000001','attributes':["
    "{'key':'why','value':{'stringValue':'batch'}}]}]}]},"
    "{'spans':[{'traceId':'t','spanId':'AAEC/w==','parentSpanId':'00f067aa0ba902b7','name':'send',"
    "'kind':'SPAN_KIND_PRODUCER','status':{'code':1},"
    "'startTimeUnixNano':'1010000','endTimeUnixNano':'1020000'}]}]}]}\n";

#define OTLP_ATTRIBUTES                                                                           \
  " sql=text:SELECT\n\"a\" thread.id=integer:9007199254740993 least=integer:-9223372036854775808" \
  " whole=real:2 tenth=real:0.1 nan=real:nan digits=text:200 hit=boolean:false raw=bytes:AAE="    \
  " none=text: list=text:[1,{\"k\":\"v\"},null] otel.status_description=text:timeout"             \
  " otel.scope.name=text:http otel.scope.version=text:2\n"                                        \
  "  resource service.name=text:web process.pid=integer:41\n"                                     \
  "  event 1050 event=text:retry attempt=integer:2\n"                                             \
  "  related u/ffffffff00000001 why=text:batch\n"

static const char jaeger[] =
    "{'data':[{'traceID':'t','spans':["
    "{'spanID':'a1','operationName':'GET','startTime':1000,'duration':90,'processID':'p','tags':["
    "{'key':'span.kind','type':'string','value':'server'},{'key':'error','type':'bool','value':true},"
    "{'key':'user','type':'int64','value':9223372036854775807},"
    "{'key':'load','type':'float64','value':3},{'key':'code','value':500},"
    "{'key':'wrong','type':'int64','value':'12x'},{'key':'code','value':[1,'b']}],"
    "'logs':[{'timestamp':1005,'fields':[{'key':'event','type':'string','value':'start'}]}]},"
    "{'spanID':'00F067AA0BA902B7','operationName':'a','startTime':1010,'duration':9,'processID':'p',"
    "'references':[{'refType':'CHILD_OF','traceID':'t','spanID':'a1'}]},"
    "{'spanID':'0a1','operationName':'b','startTime':1020,'duration':9,"
    "'process':{'serviceName':'db'},'references':[{'refType':'CHILD_OF','traceID':'t','spanID':'a1'},"
    "{'refType':'FOLLOWS_FROM','traceID':'u','spanID':'7'}]}],"
    "'processes':{'p':{'serviceName':'web','tags':[{'key':'hostname','value':'h1'}]}}}]}";

static const char jaeger_described[] =
    "t/a1 [web] GET 1000+90 server ERROR span.kind=text:server error=boolean:true"
    " user=integer:9223372036854775807 load=real:3 code=integer:500 wrong=text:12x"
    " code=text:[1,\"b\"]\n"
    "  resource service.name=text:web hostname=text:h1\n"
    "  event 1005 event=text:start\n"
    "t/00F067AA0BA902B7 under a1 [web] a 1010+9 unspecified UNSET\n"
    "  resource service.name=text:web hostname=text:h1\n"
    "t/0a1 under a1 [db] b 1020+9 unspecified UNSET\n"
    "  resource service.name=text:db\n"
    "  child-of t/a1\n"
    "  follows-from u/7\n";

static void
describe_set (GString *text, const TfAttributes *attributes, uint32_t set)
{
  static const char *const types[] = { "text", "integer", "real", "boolean", "bytes" };
  TfAttributeSet members = tf_attributes_get_set (attributes, set);

  for (size_t i = 0; i < members.length; i++)
    {
      const TfValue *value = tf_attributes_get_value (attributes, members.ids[i]);
      g_autofree char *written = tf_value_to_text (value);

      g_string_append_printf (text, " %s=%s:%s%s",
                              tf_attributes_get_key (attributes, members.ids[i]),
                              types[value->type], written,
                              value->type == TF_VALUE_INTEGER ? value->text.data : "");
    }
  g_string_append_c (text, '\n');
}

static void
describe_span (GString *text, const TfRecording *recording, const TfSpan *span)
{
  static const char *const link_kinds[] = { "child-of", "follows-from", "related" };
  const TfSpanTables *tables = &recording->span_tables;
  TfSpanDetails details = tf_span_tables_get_details (tables, span);
  g_autofree char *id = tf_span_tables_spell_id (tables, span->id);
  g_autofree char *parent = tf_span_tables_spell_id (tables, span->parent);

  g_string_append_printf (text, "%s/%s", recording->traces.items[span->trace].id, id);
  if (span->has_reference)
    g_string_append_printf (text, " under %s", parent);
  g_string_append_printf (text, " %s %d+%d %s %s",
                          tf_functions_get (&recording->functions, span->function)->name.data,
                          (int) span->start, (int) span->duration,
                          tf_span_kind_get_name (span->kind),
                          tf_span_status_get_name (span->status));
  describe_set (text, &recording->attributes, span->attributes);
  describe_set (g_string_append (text, "  resource"), &recording->attributes, span->resource);

  for (uint32_t i = details.first_event; i < details.end_event; i++)
    {
      g_string_append_printf (text, "  event %d", (int) tables->events.items[i].time);
      describe_set (text, &recording->attributes, tables->events.items[i].attributes);
    }
  for (uint32_t i = details.first_link; i < details.end_link; i++)
    {
      const TfSpanLink *link = &tables->links.items[i];
      g_autofree char *target = tf_span_tables_spell_id (tables, link->span_id);

      g_string_append_printf (text, "  %s %s/%s", link_kinds[link->kind], link->trace_id, target);
      describe_set (text, &recording->attributes, link->attributes);
    }
}

static char *
describe (const TfRecording *recording)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < recording->spans.length; i++)
    describe_span (text, recording, &recording->spans.items[i]);
  for (size_t i = 0; i < recording->samples.length; i++)
    {
      g_string_append_printf (text, "%d", (int) recording->samples.items[i].weight);
      describe_set (text, &recording->attributes, tf_recording_get_attributes (recording, i));
    }
  return g_string_free (text, FALSE);
}

static TfRecording *
load (TfText text, const char *arguments)
{
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (GError) error = NULL;
  TfRecording *recording = load_text (text, options, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (recording->warnings.count, ==, 0);
  return recording;
}

static TfRecording *
load_json (const char *text)
{
  g_autofree char *json = make_json (text);

  return load (tf_text (json), "");
}

static TfRecording *
save_and_load (TfRecording *recording)
{
  g_autofree char *bytes = NULL;
  size_t length;
  FILE *output = open_memstream (&bytes, &length);

  g_assert_true (tf_snapshot_write (output, recording, NULL, NULL));
  fclose (output);
  return load ((TfText){ bytes, length }, "");
}

static void
test_otlp (void)
{
  g_autoptr (TfRecording) recording = load_json (otlp);
  TfSpanThread thread = tf_span_get_thread (&recording->spans.items[0], &recording->attributes);

  assert_text (describe (recording),
               "t/00f067aa0ba902b7 [web] GET 1000+90 server ERROR" OTLP_ATTRIBUTES
               "t/AAEC/w== under 00f067aa0ba902b7 [web] send 1010+10 producer OK\n"
               "  resource service.name=text:web process.pid=integer:41\n");
  g_assert_cmpint (thread.id->integer, ==, 9007199254740993);
  g_assert_cmpint (thread.process_id->integer, ==, 41);
  g_assert_null (thread.name);
}

static void
test_otlp_snapshot (void)
{
  g_autoptr (TfRecording) recording = load_json (otlp);
  g_autoptr (TfRecording) saved = save_and_load (recording);

  assert_text (describe (saved),
               "t/00f067aa0ba902b7 [web] GET 1000+90 server ERROR span.kind=text:server"
               " otel.status_code=text:ERROR error=boolean:true" OTLP_ATTRIBUTES
               "t/AAEC/w== under 00f067aa0ba902b7 [web] send 1010+10 producer OK"
               " span.kind=text:producer otel.status_code=text:OK\n"
               "  resource service.name=text:web process.pid=integer:41\n");
}

static void
test_jaeger (void)
{
  g_autoptr (TfRecording) recording = load_json (jaeger);
  g_autoptr (TfRecording) saved = save_and_load (recording);

  assert_text (describe (recording), jaeger_described);
  assert_text (describe (saved), jaeger_described);
}

/* Each trace has ids, values and an event of its own, among some that all share. */
static char *
make_traces (int first, int end)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = first; i < end; i++)
    g_string_append_printf (
        text,
        "{'traceID':'t%d','spans':[{'spanID':'s%d','startTime':1,'duration':1,"
        "'tags':[{'key':'user','value':%d},{'key':'zone','value':'z%d'}],"
        "'references':[{'refType':'FOLLOWS_FROM','traceID':'u%d','spanID':'r%d'}],"
        "'logs':[{'timestamp':%d,'fields':[{'key':'event','value':'e%d'}]}],"
        "'process':{'serviceName':'s','tags':[{'key':'pod','value':%d}]}}]}\n",
        i, i, i, i % 3, i, i, i, i, i % 7);
  return make_json (text->str);
}

static void
test_threads_agree (void)
{
  g_autofree char *traces = make_traces (0, 8000);
  g_autoptr (TfRecording) one = load (tf_text (traces), "--jobs 1");
  g_autoptr (TfRecording) several = load (tf_text (traces), "--jobs 3");
  g_autofree char *expected = describe (one);

  assert_text (describe (several), expected);
  g_assert_cmpuint (several->attributes.list.length, ==, 8000 + 3 + 8000 + 1 + 7);
}

/* This is what keeps the memory of --last bounded. */
static void
test_compacting_frees_what_is_unused (void)
{
  g_autofree char *all = make_traces (0, 100);
  g_autofree char *last = make_traces (98, 100);
  g_autoptr (TfRecording) recording = load (tf_text (all), "");
  g_autoptr (TfRecording) expected = load (tf_text (last), "");
  g_autofree char *described = describe (expected);

  memmove (recording->spans.items, recording->spans.items + 98, 2 * sizeof (TfSpan));
  recording->spans.length = 2;
  tf_recording_compact (&recording);

  assert_text (describe (recording), described);
  g_assert_cmpuint (recording->attributes.list.length, ==, expected->attributes.list.length);
  g_assert_cmpuint (recording->span_tables.events.length, ==, 2);
  g_assert_cmpuint (recording->span_tables.spelled_ids.texts.length, ==, 4);
}

/* @labels are the fields of each, ending in a key of 0. */
static void
add_pprof_sample (GString *profile, uint64_t weight, const int64_t (*labels)[4])
{
  g_autoptr (GString) sample = g_string_new (NULL);
  g_autoptr (GString) label = g_string_new (NULL);

  tf_protobuf_add_number (sample, TF_PPROF_SAMPLE_VALUES, weight);
  for (; (*labels)[0] != 0; labels++)
    {
      for (uint32_t field = 0; field < 4; field++)
        tf_protobuf_add_number (label, TF_PPROF_LABEL_KEY + field, (uint64_t) (*labels)[field]);
      tf_protobuf_add_message (sample, TF_PPROF_SAMPLE_LABEL, label);
    }
  tf_protobuf_add_message (profile, TF_PPROF_SAMPLE, sample);
}

static GString *
make_pprof (void)
{
  static const char *const strings[] = { "", "samples", "tenant", "a\nb", "c", "size", "bytes" };
  g_autoptr (GString) type = g_string_new (NULL);
  GString *profile = g_string_new (NULL);

  tf_protobuf_add_number (type, TF_PPROF_TYPE_NAME, 1);
  tf_protobuf_add_message (profile, TF_PPROF_SAMPLE_TYPE, type);
  add_pprof_sample (profile, 1, (const int64_t[][4]){ { 0 } });
  add_pprof_sample (profile, 2, (const int64_t[][4]){ { 2, 3 }, { 5, 0, -64, 6 }, { 0 } });
  add_pprof_sample (profile, 4, (const int64_t[][4]){ { 2, 4 }, { 2, 3 }, { 0 } });
  for (size_t i = 0; i < G_N_ELEMENTS (strings); i++)
    tf_protobuf_add_bytes (profile, TF_PPROF_STRING, tf_text (strings[i]));
  return profile;
}

static void
test_pprof_labels (void)
{
  static const char expected[] = "1\n"
                                 "2 tenant=text:a\nb size=integer:-64bytes\n"
                                 "4 tenant=text:c tenant=text:a\nb\n";
  g_autoptr (GString) profile = make_pprof ();
  g_autoptr (TfRecording) recording = load (AS_TEXT (profile), "");
  g_autoptr (TfRecording) saved = save_and_load (recording);

  assert_text (describe (recording), expected);
  assert_text (describe (saved), expected);
}

static void
test_labels_stay_with_their_samples (void)
{
  g_autoptr (GString) profile = make_pprof ();
  g_autoptr (TfRecording) labelled = load (AS_TEXT (profile), "");
  g_autoptr (TfRecording) plain = load (TF_TEXT ("main 8\n"), "");
  g_autoptr (TfRecording) merged = tf_recording_new ();

  tf_recording_merge (merged, plain, TF_MERGE_ALL, NULL);
  tf_recording_merge (merged, labelled, TF_MERGE_ALL, NULL);
  tf_recording_merge (merged, plain, TF_MERGE_ALL, NULL);
  tf_samples_filter (&merged->samples, &merged->sample_columns,
                     (const bool[]){ true, false, false, true, true });
  tf_recording_compact (&merged);

  assert_text (describe (merged), "8\n4 tenant=text:c tenant=text:a\nb\n8\n");
  g_assert_cmpuint (merged->attributes.list.length, ==, 2);
}

static char *
describe_losses (const TfAttributes *attributes)
{
  g_auto (TfWarnings) messages = { 0 };
  g_auto (GStrv) list = NULL;

  tf_attributes_describe_losses (attributes, &messages);
  list = tf_warnings_list (&messages);
  return g_strjoinv ("\n", list);
}

/* It is a note and no warning, since the graph is as right as before. */
static void
test_long_value_is_cut (void)
{
  g_autoptr (GString) text = g_string_new (
      "{'traceID':'t','spans':[{'spanID':'1','startTime':1,'duration':1,'tags':[{'key':'body','value':'");
  g_autofree char *json = NULL;
  g_autoptr (TfView) view = NULL;
  const TfRecording *input;
  TfText kept;

  while (text->len < 5000000)
    g_string_append (text, "größe");
  json = make_json (g_string_append (text, "'}]}]}")->str);
  view = view_text (tf_text (json), "");
  input = view->profile->input;
  kept = tf_attributes_find (&input->attributes, input->spans.items[0].attributes, "body")->text;

  g_assert_cmpuint (kept.length, <=, TF_MAX_ATTRIBUTE_VALUE_BYTES);
  g_assert_cmpuint (kept.length, >, TF_MAX_ATTRIBUTE_VALUE_BYTES - 4);
  g_assert_true (g_utf8_validate (kept.data, -1, NULL) && g_str_has_suffix (kept.data, "…"));
  g_assert_cmpuint (view->warnings.count, ==, 0);
  g_assert_cmpuint (view->notes.count, ==, 1);
  assert_text (describe_losses (&input->attributes),
               "these attributes are too long to keep whole, so their ends are cut off: body");
}

static void
test_invalid_text_is_repaired (void)
{
  g_auto (TfAttributes) attributes = { 0 };
  TfValue value = tf_value_from_text (TF_TEXT ("a\xff\0b"));
  uint32_t id = tf_attributes_add (&attributes, TF_TEXT ("k\tl"), value);

  g_assert_cmpstr (tf_attributes_get_key (&attributes, id), ==, "k l");
  g_assert_cmpstr (tf_attributes_get_value (&attributes, id)->text.data, ==, "a��b");
  g_assert_cmpuint (tf_attributes_add (&attributes, TF_TEXT ("k\tl"), value), ==, id);
  assert_text (describe_losses (&attributes), "");
}

static void
test_values_of_one_key_are_limited (void)
{
  g_auto (TfAttributes) attributes = { 0 };
  g_auto (TfAttributes) merged = { 0 };

  for (int64_t i = 0; i < TF_MAX_VALUES_OF_KEY + 10; i++)
    tf_attributes_add (&attributes, TF_TEXT ("id"), tf_value_from_integer (i));
  g_assert_cmpuint (attributes.list.length, ==, TF_MAX_VALUES_OF_KEY);
  g_assert_cmpuint (tf_attributes_add (&attributes, TF_TEXT ("id"), tf_value_from_integer (7)), ==,
                    7);
  g_assert_cmpuint (tf_attributes_add (&attributes, TF_TEXT ("zone"), tf_value_from_integer (7)),
                    !=, TF_NONE);

  g_free (tf_attributes_merge (&merged, &attributes, NULL));
  assert_text (describe_losses (&merged),
               "these attributes have too many different values, so later ones are left out: id");
}

static void
test_memory_is_limited (void)
{
  g_autofree char *text = g_strnfill (TF_MAX_ATTRIBUTE_VALUE_BYTES, 'x');
  g_auto (TfAttributes) attributes = { 0 };

  for (const char *key = "abcdef"; *key != '\0'; key++)
    for (int i = 0; i < 2100; i++)
      {
        memcpy (text, tf_fraction_format (1000 + i, 1, 0).text, 4);
        tf_attributes_add (&attributes, (TfText){ key, 1 },
                           tf_value_from_text ((TfText){ text, TF_MAX_ATTRIBUTE_VALUE_BYTES }));
      }
  g_assert_cmpuint (attributes.list.length * TF_MAX_ATTRIBUTE_VALUE_BYTES >> 20, ==,
                    TF_MAX_ATTRIBUTE_MEGABYTES - 1);
  assert_text (
      describe_losses (&attributes),
      "these attributes have too many different values, so later ones are left out: a, b, c\n"
      "the attributes take more than 512 MB, the limit, so later ones are left out");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/attributes/otlp", test_otlp);
  g_test_add_func ("/attributes/otlp-snapshot", test_otlp_snapshot);
  g_test_add_func ("/attributes/jaeger", test_jaeger);
  g_test_add_func ("/attributes/threads-agree", test_threads_agree);
  g_test_add_func ("/attributes/compacting-frees-what-is-unused",
                   test_compacting_frees_what_is_unused);
  g_test_add_func ("/attributes/pprof-labels", test_pprof_labels);
  g_test_add_func ("/attributes/labels-stay-with-their-samples",
                   test_labels_stay_with_their_samples);
  g_test_add_func ("/attributes/long-value-is-cut", test_long_value_is_cut);
  g_test_add_func ("/attributes/invalid-text-is-repaired", test_invalid_text_is_repaired);
  g_test_add_func ("/attributes/values-of-one-key-are-limited", test_values_of_one_key_are_limited);
  g_test_add_func ("/attributes/memory-is-limited", test_memory_is_limited);
  return g_test_run ();
}
