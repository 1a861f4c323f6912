#include "import/formats/ghc/cost-centre.h"

#include "import/shared/words.h"

void
tf_ghc_add_metrics (TfRecording *recording)
{
  tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  tf_recording_add_metric (recording, TF_TEXT ("alloc"), &tf_unit_bytes);
}

uint32_t
tf_ghc_add_cost_centre (TfReader *reader, TfText label, TfText module, TfText source)
{
  g_autoptr (GString) name = g_string_new_len (module.data, (gssize) module.length);
  TfFrameFacts facts = { .module = module };
  TfText position;

  g_string_append_c (name, '.');
  g_string_append_len (name, label.data, (gssize) label.length);
  facts.name = (TfText){ name->str, name->len };

  if (tf_text_split (source, TF_TEXT (":"), &facts.file, &position))
    {
      tf_text_take_prefix (&position, TF_TEXT ("("));
      tf_text_to_count ((TfText){ position.data, tf_text_count_digits (position) }, &facts.line);
    }
  return tf_reader_add_frame (reader, facts);
}
