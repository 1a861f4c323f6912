/* Each option's name, help and check. */

#include "import/format-table.h"
#include "options/band.h"
#include "options/condition.h"
#include "options/options.h"
#include "options/unit-rule.h"
#include "options/values.h"

#define MAX_JOBS 1024

static bool
check_format (const char *value, GError **error)
{
  g_autofree char *names = tf_format_list_names ();

  return tf_parse_choice (value, names, error);
}

static bool
check_count (const char *value, GError **error)
{
  return tf_parse_count (value, &(uint32_t){ 0 }, error);
}

static bool
check_jobs (const char *value, GError **error)
{
  uint32_t count;

  if (!tf_parse_count (value, &count, error))
    return false;
  if (count > MAX_JOBS)
    return tf_fail (error, TF_ERROR_USAGE, _ ("the most is %d"), MAX_JOBS);
  return true;
}

static bool
check_time (const char *value, GError **error)
{
  return tf_parse_time_range (value, &(TfTimeRange){ 0 }, error);
}

static bool
check_base_time (const char *value, GError **error)
{
  return g_str_equal (value, TF_REST_OF_TIME) || check_time (value, error);
}

static bool
check_regex (const char *value, GError **error)
{
  g_autoptr (GRegex) regex = tf_parse_regex (value, error);

  return regex != NULL;
}

static bool
check_group (const char *value, GError **error)
{
  if (g_str_has_prefix (value, TF_GROUP_BY_ATTRIBUTE) &&
      !g_str_equal (value, TF_GROUP_BY_ATTRIBUTE))
    return true;
  return tf_parse_choice (value, "process, thread, " TF_GROUP_BY_ATTRIBUTE "KEY", error);
}

static bool
check_condition (const char *value, GError **error)
{
  g_auto (TfCondition) condition = { 0 };

  return tf_condition_parse (value, &condition, error);
}

static bool
check_percent (const char *value, GError **error)
{
  return tf_parse_percent (value, &(TfDecimal){ 0 }, error);
}

static bool
check_critical_path (const char *value, GError **error)
{
  return tf_parse_choice (value, "default, crisp", error);
}

static bool
check_unit (const char *value, GError **error)
{
  return tf_unit_rule_parse (value, &(TfUnitRule){ 0 }, error);
}

static bool
check_offset (const char *value, GError **error)
{
  return tf_parse_offset (value, &(int64_t){ 0 }, error);
}

static bool
check_rank (const char *value, GError **error)
{
  return tf_parse_choice (value, "weight, unusual", error);
}

static bool
check_band (const char *value, GError **error)
{
  return tf_band_parse (value, &(TfBand){ 0 }, error);
}

static bool
check_normalize (const char *value, GError **error)
{
  return tf_parse_choice (value, "total, mean, none", error);
}

/* clang-format off */
static const TfOptionInfo table[TF_N_OPTIONS] = {
  [TF_OPTION_FORMAT] = { "format", TF_STAGE_INPUT,
    N_("Read every input as this format, whatever it looks like"), N_("NAME"), check_format },
  [TF_OPTION_ONE_COLUMN] = { "one-column", TF_STAGE_INPUT,
    N_("Folded lines end in one weight, even if names end in a number") },
  [TF_OPTION_JOBS] = { "jobs", TF_STAGE_INPUT,
    N_("Read on this many threads (default: one for each core)"), "N", check_jobs },
  [TF_OPTION_SYSROOT] = { "sysroot", TF_STAGE_INPUT,
    N_("Find the recorded machine’s binaries under this folder"), N_("FOLDER") },
  [TF_OPTION_SYMBOLS] = { "symbols", TF_STAGE_INPUT,
    N_("Also look for binaries and debug files in this folder"), N_("FOLDER"), NULL, true },
  [TF_OPTION_DEBUGINFOD] = { "debuginfod", TF_STAGE_INPUT,
    N_("Ask the servers of DEBUGINFOD_URLS for missing symbols and sources") },
  [TF_OPTION_SPLIT_UNKNOWN] = { "split-unknown", TF_STAGE_INPUT,
    N_("Tell functions without a symbol apart, as MODULE+0xSTART") },
  [TF_OPTION_INLINE] = { "inline", TF_STAGE_INPUT,
    N_("Show the inlined calls of a perf.data as frames") },

  [TF_OPTION_METRIC] = { "metric", TF_STAGE_SELECTION,
    N_("Weigh samples by this metric"), N_("NAME") },
  [TF_OPTION_THREAD] = { "thread", TF_STAGE_SELECTION,
    N_("Keep the thread with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_EXCLUDE_THREAD] = { "exclude-thread", TF_STAGE_SELECTION,
    N_("Leave out the thread with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_PROCESS] = { "process", TF_STAGE_SELECTION,
    N_("Keep the process with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_TIME] = { "time", TF_STAGE_SELECTION,
    N_("Keep these seconds, counted from the first sample"), N_("FROM-TO"), check_time },
  [TF_OPTION_ENDPOINT] = { "endpoint", TF_STAGE_SELECTION,
    N_("Keep the requests of this endpoint, as info lists it"), N_("NAME"), NULL, true },
  [TF_OPTION_WHERE] = { "where", TF_STAGE_SELECTION,
    N_("Keep what has this attribute; also !=, <, > and ~REGEX"), N_("KEY=VALUE"),
    check_condition, true },
  [TF_OPTION_SERVICE] = { "service", TF_STAGE_ROOT,
    N_("Root each request at its first span of this service"), N_("NAME") },
  [TF_OPTION_OPERATION] = { "operation", TF_STAGE_ROOT,
    N_("Root each request at its first span of this operation"), N_("NAME") },
  [TF_OPTION_CRITICAL_PATH] = { "critical-path", TF_STAGE_ROOT,
    N_("Find what a request waited for by Tailfire’s rules, or by CRISP’s"), "default|crisp",
    check_critical_path },
  [TF_OPTION_JOIN] = { "join", TF_STAGE_ROOT,
    N_("Put samples beneath the spans that they were taken in") },
  [TF_OPTION_CLOCK_OFFSET] = { "clock-offset", TF_STAGE_ROOT,
    N_("With --join: add this to the times of a recording that has no wall time"), N_("SECONDS"),
    check_offset },
  [TF_OPTION_WAKERS] = { "wakers", TF_STAGE_ROOT,
    N_("Above a wait, add the stack of the thread that ended it") },
  [TF_OPTION_UNIT] = { "unit", TF_STAGE_UNIT,
    N_("What percentiles rank: request, file, span:NAME or slice:100ms"), N_("UNIT"), check_unit },
  [TF_OPTION_RANK] = { "rank", TF_STAGE_UNIT,
    N_("Rank slices of time by their weight, or by how unusual they are"), "weight|unusual",
    check_rank },
  [TF_OPTION_PERCENTILE] = { "percentile", TF_STAGE_BAND,
    N_("Keep a band of units: P99 is up to P99, P99-100 the tail"), N_("BAND"), check_band },
  [TF_OPTION_MIN_UNITS] = { "min-units", TF_STAGE_BAND,
    N_("Widen that band until it holds this many units"), "N", check_count },
  [TF_OPTION_ONLY] = { "only", TF_STAGE_BAND,
    N_("Keep the one unit with this trace id or file name"), N_("NAME") },
  [TF_OPTION_MEAN] = { "mean", TF_STAGE_BAND,
    N_("Divide weights by the number of units kept") },

  [TF_OPTION_MERGE_IDS] = { "merge-ids", TF_STAGE_ROOT | TF_STAGE_SHAPE,
    N_("Replace the ids in the names of spans with {id}") },
  [TF_OPTION_STRIP_TEMPLATES] = { "strip-templates", TF_STAGE_SHAPE,
    N_("Remove template arguments from names") },
  [TF_OPTION_MERGE_LAMBDAS] = { "merge-lambdas", TF_STAGE_SHAPE,
    N_("Remove the numbers that Java gives its lambdas in each run") },
  [TF_OPTION_MERGE_LINES] = { "merge-lines", TF_STAGE_SHAPE,
    N_("Remove the line from names such as “parse (load.py:3)”") },
  [TF_OPTION_HIDE] = { "hide", TF_STAGE_SHAPE,
    N_("Take out matching frames; their weight goes to the caller"), "REGEX", check_regex, true },
  [TF_OPTION_HIDE_MODULE] = { "hide-module", TF_STAGE_SHAPE,
    N_("Take out the frames of matching modules"), "REGEX", check_regex, true },
  [TF_OPTION_ONLY_MY_CODE] = { "only-my-code", TF_STAGE_SHAPE,
    N_("Take out the frames of the kernel and of system libraries") },
  [TF_OPTION_FOCUS] = { "focus", TF_STAGE_SHAPE,
    N_("Keep stacks with a matching frame, and start them there"), "REGEX", check_regex },
  [TF_OPTION_COLLAPSE_RECURSION] = { "collapse-recursion", TF_STAGE_SHAPE,
    N_("Make a run of the same frame one frame") },
  [TF_OPTION_INVERT] = { "invert", TF_STAGE_SHAPE,
    N_("Put the leaf of each stack first") },
  [TF_OPTION_GROUP] = { "group", TF_STAGE_SHAPE,
    N_("Add a root frame for each process, thread or value of an attribute"),
    "process|thread|attribute:KEY", check_group, true },
  [TF_OPTION_MAX_DEPTH] = { "max-depth", TF_STAGE_SHAPE,
    N_("Cut frames deeper than this"), "N", check_count },
  [TF_OPTION_MIN_PERCENT] = { "min-percent", TF_STAGE_SHAPE,
    N_("Cut frames under this percentage of the total"), "X", check_percent },

  [TF_OPTION_BASE] = { "base", TF_STAGE_COMPARISON | TF_STAGE_BAND,
    N_("Compare with this band of units"), N_("BAND"), check_band },
  [TF_OPTION_BASE_INPUT] = { "base-input", TF_STAGE_COMPARISON | TF_STAGE_ROOT,
    N_("Compare with this input"), N_("INPUT"), NULL, true },
  [TF_OPTION_BASE_METRIC] = { "base-metric", TF_STAGE_COMPARISON | TF_STAGE_SELECTION,
    N_("Compare with this metric"), N_("NAME") },
  [TF_OPTION_BASE_TIME] = { "base-time", TF_STAGE_COMPARISON | TF_STAGE_SELECTION,
    N_("Compare with these seconds, or with “rest”, all outside --time"), N_("FROM-TO"),
    check_base_time },
  [TF_OPTION_BASE_WHERE] = { "base-where", TF_STAGE_COMPARISON | TF_STAGE_SELECTION,
    N_("Compare with what has this attribute"), N_("KEY=VALUE"), check_condition, true },
  [TF_OPTION_SWAP] = { "swap", TF_STAGE_COMPARISON | TF_STAGE_SELECTION,
    N_("Let the base and the other side change places, apart from their bands") },
  [TF_OPTION_NORMALIZE] = { "normalize", TF_STAGE_COMPARISON | TF_STAGE_BAND,
    N_("Scale the base to the same total, take means, or do neither"), "total|mean|none",
    check_normalize },
};
/* clang-format on */

const TfOptionInfo *
tf_option_get_info (TfOption option)
{
  return &table[option];
}

TfOption
tf_option_find (const char *name)
{
  TfOption option = 0;

  while (option < TF_N_OPTIONS && !g_str_equal (table[option].name, name))
    option++;
  return option;
}
