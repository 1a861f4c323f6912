/* The options that decide what a view shows. The window and the command line share this one table.
 * Values are kept as the text a user would type, checked on the way in, so any view can be
 * compared, put in a history or written back as a command line. */

#pragma once

#include "base/error.h"
#include "import/reader.h"

typedef enum {
  TF_OPTION_FORMAT,
  TF_OPTION_ONE_COLUMN,
  TF_OPTION_JOBS,
  TF_OPTION_SYSROOT,
  TF_OPTION_SYMBOLS,
  TF_OPTION_DEBUGINFOD,
  TF_OPTION_SPLIT_UNKNOWN,
  TF_OPTION_INLINE,

  TF_OPTION_METRIC,
  TF_OPTION_THREAD,
  TF_OPTION_EXCLUDE_THREAD,
  TF_OPTION_PROCESS,
  TF_OPTION_TIME,
  TF_OPTION_ENDPOINT,
  TF_OPTION_WHERE,
  TF_OPTION_SERVICE,
  TF_OPTION_OPERATION,
  TF_OPTION_CRITICAL_PATH,
  TF_OPTION_JOIN,
  TF_OPTION_CLOCK_OFFSET,
  TF_OPTION_WAKERS,
  TF_OPTION_UNIT,
  TF_OPTION_RANK,
  TF_OPTION_PERCENTILE,
  TF_OPTION_MIN_UNITS,
  TF_OPTION_ONLY,
  TF_OPTION_MEAN,

  TF_OPTION_MERGE_IDS,
  TF_OPTION_STRIP_TEMPLATES,
  TF_OPTION_MERGE_LAMBDAS,
  TF_OPTION_MERGE_LINES,
  TF_OPTION_HIDE,
  TF_OPTION_HIDE_MODULE,
  TF_OPTION_ONLY_MY_CODE,
  TF_OPTION_FOCUS,
  TF_OPTION_COLLAPSE_RECURSION,
  TF_OPTION_INVERT,
  TF_OPTION_GROUP,
  TF_OPTION_MAX_DEPTH,
  TF_OPTION_MIN_PERCENT,

  TF_OPTION_BASE,
  TF_OPTION_BASE_INPUT,
  TF_OPTION_BASE_METRIC,
  TF_OPTION_BASE_TIME,
  TF_OPTION_BASE_WHERE,
  TF_OPTION_SWAP,
  TF_OPTION_NORMALIZE,

  TF_N_OPTIONS,
} TfOption;

/* The stage of a view that an option is an input of. */
typedef enum {
  TF_STAGE_INPUT = 1 << 0,
  TF_STAGE_ROOT = 1 << 1,
  TF_STAGE_SELECTION = 1 << 2,
  TF_STAGE_UNIT = 1 << 3,
  TF_STAGE_BAND = 1 << 4,
  TF_STAGE_SHAPE = 1 << 5,
  TF_STAGE_COMPARISON = 1 << 6, /* beside another: it has a meaning only with a base */
  TF_STAGE_ALL = 0xff,
} TfStage;

typedef struct {
  const char *name;
  TfStage stage;
  const char *help;     /* to be translated */
  const char *argument; /* to be translated; NULL for a flag */
  bool (*check) (const char *value, GError **error);
  bool is_repeatable;
} TfOptionInfo;

/* A value of --group is this and a key. */
#define TF_GROUP_BY_ATTRIBUTE "attribute:"

/* As a value of --base-time, this is all that lies outside --time. */
#define TF_REST_OF_TIME "rest"

typedef struct TfOptions TfOptions;

const TfOptionInfo *tf_option_get_info (TfOption option);

/* Returns the option called @name, without dashes, or TF_N_OPTIONS. */
TfOption tf_option_find (const char *name);

TfOptions *tf_options_new (void);
TfOptions *tf_options_copy (const TfOptions *options);
void tf_options_free (TfOptions *options);

/* Adds a value to a repeatable option, and replaces that of any other. A flag's @value is "". */
bool tf_options_add (TfOptions *options, TfOption option, const char *value, GError **error);

/* Adds @value, which must be valid, unless the option has one. */
void tf_options_add_default (TfOptions *options, TfOption option, const char *value);

/* Removes one value, or with NULL, all of them. */
void tf_options_remove (TfOptions *options, TfOption option, const char *value);

/* Gives the options of @stages the values that they have in @source; with NULL, none. */
void tf_options_replace (TfOptions *options, const TfOptions *source, TfStage stages);

/* Whether @option has @value, or with NULL, any. */
bool tf_options_has (const TfOptions *options, TfOption option, const char *value);

/* The value, or NULL. */
const char *tf_options_get (const TfOptions *options, TfOption option);

/* All values, ending in NULL. */
const char *const *tf_options_get_all (const TfOptions *options, TfOption option);

/* Whether any option of @stages is set, and whether @a and @b agree on those. */
bool tf_options_affect (const TfOptions *options, TfStage stages);
bool tf_options_equal (const TfOptions *a, const TfOptions *b, TfStage stages);

/* Returns the options from @first to @last that are set, as a message names them; or "". */
char *tf_options_quote (const TfOptions *options, TfOption first, TfOption last);

/* Appends the options that are set to a command for a shell. */
void tf_options_append_to_command (const TfOptions *options, GString *command);

/* Makes @context parse the options into @options, which must outlive it. */
void tf_options_add_to_context (TfOptions *options, GOptionContext *context);

/* They borrow from @options. */
TfReadSettings tf_options_get_read_settings (const TfOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfOptions, tf_options_free)
