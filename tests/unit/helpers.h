/* Runs the engine on text in memory. Options are given as a shell would split them. */

#pragma once

#include "import/load.h"
#include "query/view.h"

TfOptions *parse_options (const char *arguments);

TfRecording *load_text (TfText text, const TfOptions *options, GError **error);

/* The input is called "input". It must load, and the options must apply. */
TfView *view_text (TfText text, const char *arguments);

char *fold_view (const TfView *view);

/* The folded stacks, then a line "! WARNING" for each warning; or just "error: MESSAGE". */
char *fold_text (TfText text, const char *arguments);
char *describe_outcome (TfRecording *recording, const TfOptions *options, const GError *load_error);

/* The node at a path such as "main;parse". */
uint32_t find_node (const TfShape *shape, const char *path);

/* The path of a new, empty folder. Declare it g_auto to have it removed with all it holds. */
typedef char *Scratch;

Scratch scratch_new (void);
void scratch_free (Scratch folder);

/* Writes a file beneath @folder, and returns its path for the caller to free. */
char *write_file (const char *folder, const char *name, TfText text);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Scratch, scratch_free, NULL)

/* Seeded profiles, with recursion, templates and several threads. */
GString *generate_folded (GRand *random, unsigned n_lines);
GString *generate_perf_script (GRand *random, unsigned n_samples);

/* Appends a Jaeger trace and a line break. @spans are "ID PARENT NAME START DURATION [KIND]", with
 * commas between them; a PARENT of - is none. Each span's service is "s". */
void append_trace (GString *json, const char *spans);

/* Returns 300 traces, one every 100 ms, whose ids are "trace" and three digits. A third are health
 * checks. The others order something for a tenant with two queries of 1 ms; but if @has_fault, each
 * tenth of those is for the tenant "big", with 30. */
GString *generate_orders (bool has_fault);

/* Appends an hpl record. In @layout, b, i and l are integers of 8, 32 and 64 bits, all passed as
 * int, and s is a string. */
void put_hpl (GString *log, const char *layout, ...);

/* Returns trace events. @spans are "NAME START DURATION [THREAD]" with commas between them; a NAME
 * may be "LABEL=DETAIL". */
char *make_events (const char *spans);

/* JSON in which apostrophes stand for quotes. */
char *make_json (const char *text);

#define assert_fold_made(call, arguments, expected) \
  G_STMT_START                                      \
  {                                                 \
    g_autofree char *made_input = (call);           \
    assert_fold (made_input, arguments, expected);  \
  }                                                 \
  G_STMT_END

#define assert_fold_text(text, arguments, expected)        \
  G_STMT_START                                             \
  {                                                        \
    g_autofree char *folded = fold_text (text, arguments); \
    g_assert_cmpstr (folded, ==, expected);                \
  }                                                        \
  G_STMT_END

#define assert_fold(input, arguments, expected) \
  assert_fold_text (tf_text (input), arguments, expected)

#define assert_text(call, expected)       \
  G_STMT_START                            \
  {                                       \
    g_autofree char *made = (call);       \
    g_assert_cmpstr (made, ==, expected); \
  }                                       \
  G_STMT_END

#define AS_TEXT(string) ((TfText){ (string)->str, (string)->len })
