#include "import/unsupported.h"

#include "base/i18n.h"
#include "io/json-scan.h"

#define MAGIC(literal)            \
  {                               \
    literal, sizeof (literal) - 1 \
  }

#define PICTURE N_ ("this is a picture; open the profile that it was drawn from")
#define ARCHIVE N_ ("this is an archive, or compressed with neither gzip nor zstd; unpack it first")
#define GPERFTOOLS \
  N_ ("this is a CPU profile of gperftools; convert it with “pprof -proto PROGRAM FILE”")
#define HEAP \
  N_ ("this is a dump of the heap, which has objects but no stacks; record allocations instead")

/* A file is known by its start, after any white space, and by a text further on. Some of these have
 * lines that end in numbers, and would pass for folded stacks. */
static const struct {
  TfText start;
  const char *later; /* or NULL */
  const char *message;
} unsupported_files[] = {
  { MAGIC ("<?xml"), "<svg", PICTURE },
  { MAGIC ("<svg"), NULL, PICTURE },
  { MAGIC ("\x89PNG"), NULL, PICTURE },
  { MAGIC ("%PDF-"), NULL, PICTURE },
  { MAGIC ("[Tailfire View]"), NULL,
    N_ ("this is a saved view; the window opens it if its name ends in .tailfire") },
  { MAGIC ("<!DOCTYPE"), NULL,
    N_ ("this is a web page; have the profiler write collapsed stacks or a recording instead") },
  { MAGIC ("gmon\1"), NULL,
    N_ ("this is a file of gprof, which has no whole stacks; record with “tailfire-cli record”") },
  { MAGIC ("Nettrace"), NULL,
    N_ ("this is a .NET trace; convert it with “dotnet-trace convert --format Speedscope”") },
  { MAGIC ("go 1."), " trace",
    N_ ("this is an execution trace of Go; make a profile of it with “go tool trace -pprof”") },
  { MAGIC ("\4\b{"), "frames",
    N_ ("this is a dump of StackProf in Ruby’s own format; convert it with “stackprof --json”") },
  { MAGIC ("goroutine "), "]:",
    N_ ("this is a dump of Go’s goroutines at one moment; fetch /debug/pprof/goroutine without debug=2") },
  { MAGIC ("v8-version,"), NULL,
    N_ ("this is a log of “node --prof”; record with “node --cpu-prof” instead") },
  { MAGIC ("NYTProf "), NULL, N_ ("this is a profile of NYTProf; fold it with “nytprofcalls”") },
  { MAGIC ("JAVA PROFILE 1.0.1, created"), NULL,
    N_ ("this is a text report of HPROF; record with “tailfire-cli record --jvm” instead") },
  { MAGIC ("JAVA PROFILE "), NULL, HEAP },
  /* The words 0, 3 and 0, of 64 or of 32 bits. */
  { MAGIC ("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"), NULL, GPERFTOOLS },
  { MAGIC ("\0\0\0\0\3\0\0\0\0\0\0\0"), NULL, GPERFTOOLS },
  { MAGIC ("{\"snapshot\":"), NULL, HEAP },
  { MAGIC ("["), "\"binaryAnnotations\"",
    N_ ("these are traces in version 1 of Zipkin’s JSON; send them to Zipkin, and download them from there as version 2") },
  { MAGIC ("#"), "\n# Overhead ",
    N_ ("this is a report of perf; open the perf.data, or the output of “perf script”") },
  { MAGIC ("#"), "\n# Children ",
    N_ ("this is a report of perf; open the perf.data, or the output of “perf script”") },
  { MAGIC ("\177ELF"), NULL, N_ ("this is a program; profile it with “tailfire-cli record”") },
  { MAGIC ("PK\3\4"), NULL, ARCHIVE },
  { MAGIC ("\3757zXZ"), NULL, ARCHIVE },
  { MAGIC ("BZh9"), NULL, ARCHIVE },
  { MAGIC ("\4\"M\30"), NULL, ARCHIVE },
};

/* How much of a log is searched for its typical lines. */
#define LOG_HEAD_SIZE 4096

/* Logs and reports, which are known by a line near their start. */
static const struct {
  const char *pattern;
  const char *message;
} unsupported_logs[] = {
  { "^ *[\\d.?]+ \\( *([\\d.]+ ms)? *\\): ",
    N_ ("this is a log of “perf trace”, which lists system calls but no stacks; record with “perf record -g”") },
  { "^(\\[pid +\\d+\\] |\\d+ +)?( *[\\d:.]+ +)?\\w+\\(.*\\) += (-?\\d|\\?)|^% time +seconds +usecs/call",
    N_ ("this is a log of strace, which lists system calls but no stacks; record with “tailfire-cli record”") },
  { "^ +time +cpu .*task name +wait time",
    N_ ("this is a report of “perf sched timehist”; open the perf.data that it was made from") },
  { "^TRACE START \\[",
    N_ ("this is a function trace of Xdebug; set xdebug.trace_format to 3, which writes folded stacks") },
  { "^PeriodType: .*\\nPeriod: |^Showing nodes accounting for |^-----------\\+----------",
    N_ ("this is a report of pprof; open the profile that it was made from") },
};

/* Returns the message for @head, or NULL. */
static const char *
find_unsupported_log (TfText head)
{
  static GRegex *regexes[G_N_ELEMENTS (unsupported_logs)];

  for (size_t i = 0; i < G_N_ELEMENTS (unsupported_logs); i++)
    {
      if (g_once_init_enter (&regexes[i]))
        g_once_init_leave (&regexes[i], g_regex_new (unsupported_logs[i].pattern,
                                                     G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL));
      if (g_regex_match_full (regexes[i], head.data, (gssize) MIN (head.length, LOG_HEAD_SIZE), 0,
                              0, NULL, NULL))
        return unsupported_logs[i].message;
    }
  return NULL;
}

static bool
is_tar (TfText head)
{
  const size_t offset = 257;

  return head.length > offset && head.data[offset - 1] == '\0' &&
         tf_text_has_prefix (tf_text_skip (head, offset), TF_TEXT ("ustar"));
}

bool
tf_check_for_unsupported_file (TfText head, GError **error)
{
  TfText text = tf_json_skip_space (head);
  const char *log_message = find_unsupported_log (head);

  if (is_tar (head))
    return tf_fail (error, TF_ERROR_NOT_A_PROFILE, "%s", _ (ARCHIVE));
  for (size_t i = 0; i < G_N_ELEMENTS (unsupported_files); i++)
    if (tf_text_has_prefix (text, unsupported_files[i].start) &&
        (unsupported_files[i].later == NULL ||
         tf_text_find (text, tf_text (unsupported_files[i].later)) != NULL))
      return tf_fail (error, TF_ERROR_NOT_A_PROFILE, "%s", _ (unsupported_files[i].message));
  if (log_message != NULL)
    return tf_fail (error, TF_ERROR_NOT_A_PROFILE, "%s", _ (log_message));
  return true;
}
