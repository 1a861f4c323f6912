/* What a recording says about how it was made. */

#pragma once

typedef enum {
  TF_FACT_COMMAND,
  TF_FACT_APPLICATION,
  TF_FACT_EVENTS,
  TF_FACT_DEVICE,
  TF_FACT_SYSTEM,
  TF_FACT_PROCESSOR,
  TF_FACT_RECORDER,
  TF_FACT_ESTIMATE, /* why its graph is only an estimate, as a translated sentence */
  TF_N_FACTS,
} TfFact;

/* Its key in JSON. */
const char *tf_fact_get_name (TfFact fact);

/* Translated. */
const char *tf_fact_get_title (TfFact fact);
