#include "model/facts.h"

#include "base/i18n.h"

static const struct {
  const char *name;
  const char *title;
} facts[TF_N_FACTS] = {
  [TF_FACT_COMMAND] = { "command", N_ ("Command") },
  [TF_FACT_APPLICATION] = { "application", N_ ("Application") },
  [TF_FACT_EVENTS] = { "events", N_ ("Events") },
  [TF_FACT_DEVICE] = { "device", N_ ("Device") },
  [TF_FACT_SYSTEM] = { "system", N_ ("System") },
  [TF_FACT_PROCESSOR] = { "processor", N_ ("Processor") },
  [TF_FACT_RECORDER] = { "recorder", N_ ("Recorder") },
  [TF_FACT_ESTIMATE] = { "estimate", N_ ("Estimate") },

};

const char *
tf_fact_get_name (TfFact fact)
{
  return facts[fact].name;
}

const char *
tf_fact_get_title (TfFact fact)
{
  return _ (facts[fact].title);
}
