/* The field numbers of pprof's messages, for its reader and its writer. */

#pragma once

enum {
  TF_PPROF_SAMPLE_TYPE = 1,
  TF_PPROF_SAMPLE,
  TF_PPROF_MAPPING,
  TF_PPROF_LOCATION,
  TF_PPROF_FUNCTION,
  TF_PPROF_STRING,
  TF_PPROF_START_TIME = 9,
  TF_PPROF_PERIOD_TYPE = 11,
  TF_PPROF_COMMENT = 13,
  TF_PPROF_DEFAULT_TYPE,
  TF_PPROF_LAST_FIELD,
};

/* The first field of a mapping, a location and a function. */
#define TF_PPROF_ID 1

enum {
  TF_PPROF_TYPE_NAME = 1,
  TF_PPROF_TYPE_UNIT,
};
enum {
  TF_PPROF_SAMPLE_LOCATIONS = 1,
  TF_PPROF_SAMPLE_VALUES,
  TF_PPROF_SAMPLE_LABEL,
};
enum {
  TF_PPROF_LABEL_KEY = 1,
  TF_PPROF_LABEL_TEXT,
  TF_PPROF_LABEL_NUMBER,
  TF_PPROF_LABEL_UNIT,
};
enum {
  TF_PPROF_MAPPING_PATH = 5,
  TF_PPROF_MAPPING_HAS_FUNCTIONS = 7,
};
enum {
  TF_PPROF_LOCATION_MAPPING = 2,
  TF_PPROF_LOCATION_LINE = 4,
};
enum {
  TF_PPROF_LINE_FUNCTION = 1,
  TF_PPROF_LINE_NUMBER,
};
enum {
  TF_PPROF_FUNCTION_NAME = 2,
  TF_PPROF_FUNCTION_SYSTEM_NAME,
  TF_PPROF_FUNCTION_FILE,
};

/* Room for every field of those, by its number. */
#define TF_PPROF_N_FIELDS 8
