#include "import/formats/perf/record.h"

#include "import/formats/perf/naming.h"

#define WORD sizeof (uint64_t)
#define BRANCH_SIZE 24

/* Newer than the kernel headers that may be installed. */
#define FORMAT_LOST (1U << 4)
#define BRANCH_HAS_INDEX (1U << 17)
#define BRANCH_HAS_COUNTERS (1U << 19)

#define TRAILER_FIELDS                                                                             \
  (PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | \
   PERF_SAMPLE_IDENTIFIER)

/* The size of one word for each of @fields that is among @present. */
static size_t
measure (uint64_t present, uint64_t fields)
{
  return WORD * (size_t) __builtin_popcountll (present & fields);
}

static uint32_t
find_event (const TfPerfEvents *events, TfPerfRecord record)
{
  uint64_t fields = events->list.items[0].sample_type;
  bool is_fixed = fields & PERF_SAMPLE_IDENTIFIER;
  size_t offset;

  if (!is_fixed && (fields & PERF_SAMPLE_ID) == 0)
    return 0;
  if (record.type == PERF_RECORD_SAMPLE)
    offset = is_fixed ? 0
                      : measure (fields, PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
                                             PERF_SAMPLE_ADDR);
  else
    offset = record.body.length - WORD -
             (is_fixed ? 0 : measure (fields, PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU));
  return tf_perf_events_find (events, tf_text_get_number (record.body, offset, WORD));
}

/* Leaves @body after the time. */
static TfPerfSample
take_origin (const TfPerfEvents *events, TfPerfRecord record, TfBytes *body)
{
  TfPerfSample sample = {
    .event = find_event (events, record),
    .process_id = -1,
    .thread_id = -1,
    .time = TF_NO_TIME,
  };
  const TfPerfEvent *event = &events->list.items[sample.event];
  uint64_t fields = event->sample_type;

  *body = (TfBytes){ .rest = record.body };
  if (record.type == PERF_RECORD_SAMPLE)
    {
      tf_bytes_take (body, measure (fields, PERF_SAMPLE_IDENTIFIER));
      sample.address = tf_bytes_take_number (body, measure (fields, PERF_SAMPLE_IP));
    }
  else if (event->has_trailers)
    tf_bytes_take (body, record.body.length - measure (fields, TRAILER_FIELDS));
  else
    return sample;

  if (fields & PERF_SAMPLE_TID)
    {
      sample.process_id = (int32_t) tf_bytes_take_32 (body);
      sample.thread_id = (int32_t) tf_bytes_take_32 (body);
    }
  if (fields & PERF_SAMPLE_TIME)
    sample.time = tf_perf_get_time (tf_bytes_take_64 (body));
  return sample;
}

TfPerfSample
tf_perf_parse_origin (const TfPerfEvents *events, TfPerfRecord record)
{
  TfBytes body;

  return take_origin (events, record, &body);
}

/* Without ids, counters cannot be told apart, and the sample weighs its period. */
static void
take_counters (TfBytes *body, uint64_t format, TfPerfSample *sample)
{
  size_t times = measure (format, PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING);
  bool is_group = format & PERF_FORMAT_GROUP;
  uint64_t count = is_group ? tf_bytes_take_64 (body) : 1;

  tf_bytes_take (body, is_group ? times : 0);
  sample->counter_id_offset = WORD + (is_group ? 0 : times);
  sample->counter_size = sample->counter_id_offset + measure (format, PERF_FORMAT_ID | FORMAT_LOST);
  sample->counters = tf_bytes_take_array (body, count, sample->counter_size);
  if ((format & PERF_FORMAT_ID) == 0)
    sample->counters.length = 0;
}

/* Returns the branches only if they are a call stack, and not just the last jumps. */
static TfText
take_branches (TfBytes *body, uint64_t type)
{
  uint64_t count = tf_bytes_take_64 (body);
  TfText branches;

  tf_bytes_take (body, measure (type, BRANCH_HAS_INDEX));
  branches = tf_bytes_take_array (body, count, BRANCH_SIZE);
  tf_bytes_take_array (body, (type & BRANCH_HAS_COUNTERS) != 0 ? count : 0, WORD);
  return (type & PERF_SAMPLE_BRANCH_CALL_STACK) != 0 ? branches : TF_TEXT ("");
}

TfPerfBranch
tf_perf_take_branch (TfBytes *branches)
{
  TfText entry = tf_bytes_take (branches, BRANCH_SIZE);

  return (TfPerfBranch){ tf_text_get_number (entry, 0, WORD),
                         tf_text_get_number (entry, WORD, WORD) };
}

static void
take_chain (TfBytes *body, TfPerfSample *sample)
{
  TfText chain = tf_bytes_take_array (body, tf_bytes_take_64 (body), WORD);

  sample->is_deferred = chain.length >= 2 * WORD &&
                        tf_text_get_number (chain, chain.length - 2 * WORD, WORD) ==
                            TF_PERF_CONTEXT_DEFERRED;
  if (sample->is_deferred)
    {
      sample->cookie = tf_text_get_number (chain, chain.length - WORD, WORD);
      chain = tf_text_drop (chain, 2 * WORD);
    }
  sample->chain = chain;
}

/* Since 6.16, perf has a BPF program write a wait, so all but its time is in the raw data. */
static bool
read_wait (TfText raw, TfPerfSample *sample)
{
  TfBytes body = { .rest = raw };

  sample->process_id = (int32_t) tf_bytes_take_32 (&body);
  sample->thread_id = (int32_t) tf_bytes_take_32 (&body);
  sample->period = tf_bytes_take_64 (&body);
  sample->address = 0;
  take_chain (&body, sample);
  return !body.is_overrun;
}

static TfStackDump
take_stack_dump (TfBytes *body, const TfPerfEvent *event)
{
  TfStackDump stack_dump = { .register_mask = event->register_mask };
  uint64_t abi = tf_bytes_take_number (body, measure (event->sample_type, PERF_SAMPLE_REGS_USER));
  uint64_t size;

  if (abi != PERF_SAMPLE_REGS_ABI_NONE)
    stack_dump.registers = tf_bytes_take (body, measure (event->register_mask, UINT64_MAX));
  size = tf_bytes_take_number (body, measure (event->sample_type, PERF_SAMPLE_STACK_USER));
  if (size > 0)
    {
      stack_dump.stack = tf_bytes_take (body, size);
      size = tf_bytes_take_64 (body);
      stack_dump.stack.length = MIN (stack_dump.stack.length, size);
    }
  return stack_dump;
}

bool
tf_perf_parse_sample (const TfPerfEvents *events, TfPerfRecord record, TfPerfSample *sample)
{
  const TfPerfEvent *event;
  uint64_t fields;
  TfBytes body;

  *sample = take_origin (events, record, &body);
  event = &events->list.items[sample->event];
  fields = event->sample_type;

  sample->is_in_kernel = tf_perf_is_in_kernel (record);
  tf_bytes_take (&body, measure (fields, PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                                             PERF_SAMPLE_CPU));
  sample->period = fields & PERF_SAMPLE_PERIOD ? tf_bytes_take_64 (&body) : event->period;
  if (fields & PERF_SAMPLE_READ)
    take_counters (&body, event->read_format, sample);
  if (fields & PERF_SAMPLE_CALLCHAIN)
    take_chain (&body, sample);
  if (events->is_android)
    return !body.is_overrun;

  if (fields & PERF_SAMPLE_RAW)
    {
      sample->raw = tf_bytes_take (&body, tf_bytes_take_32 (&body));
      if (g_strcmp0 (event->name, TF_PERF_OFF_CPU) == 0)
        return read_wait (sample->raw, sample);
    }
  if (fields & PERF_SAMPLE_BRANCH_STACK)
    sample->branches = take_branches (&body, event->branch_type);
  sample->stack_dump = take_stack_dump (&body, event);
  return !body.is_overrun;
}

TfPerfMapping
tf_perf_parse_mapping (TfPerfRecord record)
{
  TfBytes body = { .rest = record.body };
  TfPerfMapping mapping = { .process_id = (int32_t) tf_bytes_take_64 (&body) };

  mapping.start = tf_bytes_take_64 (&body);
  mapping.length = tf_bytes_take_64 (&body);
  mapping.offset = tf_bytes_take_64 (&body);
  if (record.type == PERF_RECORD_MMAP2)
    {
      uint8_t length = (uint8_t) tf_bytes_take_32 (&body);
      TfText id = tf_bytes_take (&body, TF_MAX_BUILD_ID);

      if (record.misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
        mapping.build_id = tf_build_id_new ((TfText){ id.data, MIN (id.length, length) });
      mapping.protection = (uint32_t) tf_bytes_take_64 (&body);
    }
  mapping.path = tf_bytes_take_string (&body);
  return mapping;
}
