#include "import/formats/perf/private.h"

#define BATCH_SIZE 128
#define KERNEL_ID (-1)

/* The user's own filter has dropped these samples. */
#define MISC_DROPPED_BY_FILTER (1U << 15)

struct TfPerfBatch {
  TF_VECTOR (TfPendingSample) samples;
  TfAddresses unwound;
};

static void
add_sample (TfPerfReader *self, const TfPendingSample *pending, uint32_t stack, uint32_t event,
            uint64_t weight)
{
  TfRecording *recording = self->reader.recording;

  if (self->traces_off_cpu)
    tf_vector_push (&self->run_points, (TfRunPoint){ .thread_id = pending->sample.thread_id,
                                                     .sample = (uint32_t) recording->samples.length,
                                                     .time = pending->sample.time });
  tf_vector_push (&recording->samples,
                  (TfSample){
                      .time = pending->sample.time,
                      .weight = (int64_t) MIN (weight, INT64_MAX),
                      .stack = stack,
                      .thread = pending->thread,
                      .metric = tf_perf_events_get_metric (&self->events, event, recording),
                  });
}

/* Each counter weighs what it has gained since it was last read. */
static void
add_counters (TfPerfReader *self, const TfPendingSample *pending, uint32_t stack)
{
  const TfPerfSample *sample = &pending->sample;

  for (size_t at = 0; at < sample->counters.length; at += sample->counter_size)
    {
      uint64_t value = tf_text_get_number (sample->counters, at, sizeof value);
      uint64_t id = tf_text_get_number (sample->counters, at + sample->counter_id_offset,
                                        sizeof id);
      uint32_t index = tf_keys_add (&self->counter_ids, id);

      if (index == self->counter_values.length)
        tf_vector_push (&self->counter_values, 0);
      if (value > self->counter_values.items[index])
        add_sample (self, pending, stack, tf_perf_events_find (&self->events, id),
                    value - self->counter_values.items[index]);
      self->counter_values.items[index] = value;
    }
}

/* Frees what @pending holds. */
static void
add_pending_sample (TfPerfReader *self, TfPendingSample *pending, const TfAddresses *unwound)
{
  uint32_t stack;

  tf_call_chain_fill (&self->calls, pending, unwound, self->android != NULL);
  stack = self->android != NULL
              ? tf_android_add_stack (self->android, &self->calls, pending->sample.process_id)
              : tf_native_add_stack (self->native, &self->calls);
  if (pending->sample.counters.length > 0)
    add_counters (self, pending, stack);
  else
    add_sample (self, pending, stack, pending->sample.event, pending->sample.period);
  tf_pending_sample_clear (pending);
}

static bool
has_stack_dump (const TfPerfSample *sample)
{
  return sample->stack_dump.registers.length > 0 && sample->stack_dump.stack.length > 0;
}

static void
unwind_batch (void *job, void *data)
{
  TfPerfBatch *batch = job;
  TfPerfReader *self = data;
  TfUnwinder *unwinder = g_async_queue_pop (self->unwinders);

  for (size_t i = 0; i < batch->samples.length; i++)
    {
      TfPendingSample *pending = &batch->samples.items[i];

      pending->first_unwound = batch->unwound.length;
      if (has_stack_dump (&pending->sample))
        tf_unwinder_run (unwinder, pending->space, pending->sample.stack_dump, &batch->unwound);
      pending->n_unwound = batch->unwound.length - pending->first_unwound;
    }
  g_async_queue_push (self->unwinders, unwinder);
}

static void
collect_batch (void *job, void *data)
{
  g_autofree TfPerfBatch *batch = job;

  for (size_t i = 0; i < batch->samples.length; i++)
    add_pending_sample (data, &batch->samples.items[i], &batch->unwound);
  tf_vector_clear (&batch->samples);
  tf_vector_clear (&batch->unwound);
}

static void
start_workers (TfPerfReader *self)
{
  unsigned n_threads = MAX (self->reader.settings->n_threads, 1);

  self->unwinders = g_async_queue_new_full ((GDestroyNotify) tf_unwinder_free);
  for (unsigned i = 0; i < n_threads; i++)
    g_async_queue_push (self->unwinders, tf_unwinder_new (self->architecture, &self->machine));
  self->workers = tf_workers_new (n_threads, unwind_batch, collect_batch, self);
}

/* A TfPendingSampleFunc. */
static void
submit_sample (TfPendingSample pending, void *data)
{
  TfPerfReader *self = data;
  const TfPerfSample *sample = &pending.sample;

  if (self->workers == NULL && has_stack_dump (sample) &&
      self->architecture == TF_ARCHITECTURE_OTHER)
    tf_fault_add (&self->reader.faults[TF_PERF_FAULT_NOT_UNWOUND], 1, 0);
  else if (self->workers == NULL && has_stack_dump (sample))
    start_workers (self);
  if (self->workers == NULL)
    {
      add_pending_sample (self, &pending, &(TfAddresses){ 0 });
      return;
    }

  if (self->batch == NULL)
    self->batch = g_new0 (TfPerfBatch, 1);
  tf_vector_push (&self->batch->samples, pending);
  if (self->batch->samples.length == BATCH_SIZE)
    tf_workers_add (self->workers, g_steal_pointer (&self->batch));
}

/* Takes the body of @record. */
static void
replay_sample (TfPerfReader *self, TfPerfRecord record)
{
  TfPendingSample pending = { .record = (char *) record.body.data };
  const TfPerfSample *sample = &pending.sample;

  if (!tf_perf_parse_sample (&self->events, record, &pending.sample))
    {
      tf_fault_add (&self->reader.faults[TF_PERF_FAULT_MALFORMED], 1, self->reader.position);
      g_free (pending.record);
      return;
    }
  pending.thread = tf_tasks_get_thread (&self->tasks, sample->process_id, sample->thread_id,
                                        self->android != NULL, self->reader.recording);
  pending.space = tf_address_space_ref (*tf_tasks_get_space (&self->tasks, sample->process_id));
  pending.kernel = tf_address_space_ref (*tf_tasks_get_space (&self->tasks, KERNEL_ID));
  tf_tracepoints_read (&self->tracepoints, &self->events.list.items[sample->event], sample,
                       pending.thread, self->reader.recording);

  if (sample->is_deferred)
    tf_deferred_samples_add (&self->deferred, pending);
  else
    submit_sample (pending, self);
}

static void
replay_mapping (TfPerfReader *self, TfPerfRecord record)
{
  TfPerfMapping parsed = tf_perf_parse_mapping (record);
  TfMapping mapping = {
    .start = parsed.start,
    .end = parsed.start + MIN (parsed.length, UINT64_MAX - parsed.start),
    .offset = parsed.offset,
  };

  if (tf_perf_is_in_kernel (record))
    parsed.process_id = KERNEL_ID;
  if (self->android != NULL)
    tf_android_map (self->android, &parsed, &mapping);
  else
    tf_native_map (self->native, &parsed, &mapping);
  tf_address_space_map (tf_tasks_get_space (&self->tasks, parsed.process_id), mapping);
}

static void
replay_kernel_symbol (TfPerfReader *self, TfBytes body)
{
  TfMapping mapping = { .start = tf_bytes_take_64 (&body) };

  mapping.end = mapping.start + tf_bytes_take_32 (&body);
  if (tf_bytes_take_32 (&body) >> 16 & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER)
    return;
  tf_native_map_function (self->native, tf_bytes_take_string (&body), &mapping);
  tf_address_space_map (tf_tasks_get_space (&self->tasks, KERNEL_ID), mapping);
}

static void
replay_fork (TfPerfReader *self, uint16_t misc, TfBytes body)
{
  int32_t process_id = (int32_t) tf_bytes_take_32 (&body);
  int32_t parent_process_id = (int32_t) tf_bytes_take_32 (&body);
  int32_t id = (int32_t) tf_bytes_take_32 (&body);

  tf_tasks_start_thread (&self->tasks, id, (int32_t) tf_bytes_take_32 (&body));
  if (process_id != parent_process_id && id == process_id)
    tf_tasks_start_process (&self->tasks, process_id, parent_process_id,
                            (misc & PERF_RECORD_MISC_FORK_EXEC) == 0);
}

static void
replay_switch (TfPerfReader *self, TfPerfRecord record)
{
  TfRecording *recording = self->reader.recording;
  TfPerfSample origin = tf_perf_parse_origin (&self->events, record);
  TfSchedulerEvent event = {
    .time = origin.time,
    .thread_id = origin.thread_id,
    .thread = TF_NONE,
    .action = TF_SCHEDULER_SWITCH_IN,
  };

  if ((record.misc & PERF_RECORD_MISC_SWITCH_OUT) != 0)
    event.action = (record.misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT) != 0
                       ? TF_SCHEDULER_PREEMPTION
                       : TF_SCHEDULER_SWITCH_OUT;

  if (self->android == NULL)
    {
      event.thread = tf_tasks_get_thread (&self->tasks, origin.process_id, origin.thread_id, false,
                                          recording);
      tf_vector_push (&recording->scheduler_events, event);
    }
  else if (self->traces_off_cpu && event.action == TF_SCHEDULER_SWITCH_IN)
    tf_vector_push (&self->run_points, (TfRunPoint){ .thread_id = origin.thread_id,
                                                     .sample = TF_NONE,
                                                     .time = origin.time });
}

static void
replay_loss (TfPerfReader *self, TfPerfRecord record)
{
  tf_fault_add (&self->reader.faults[TF_PERF_FAULT_LOST],
                tf_text_get_number (record.body, sizeof (uint64_t), sizeof (uint64_t)), 0);
  tf_vector_push (&self->reader.recording->scheduler_events,
                  (TfSchedulerEvent){
                      .time = tf_perf_parse_origin (&self->events, record).time,
                      .thread_id = 0,
                      .thread = TF_NONE,
                      .action = TF_SCHEDULER_LOSS,
                  });
}

static void
replay_change (TfPerfReader *self, TfPerfRecord record)
{
  TfBytes body = { .rest = record.body };

  if (record.type == PERF_RECORD_MMAP || record.type == PERF_RECORD_MMAP2)
    replay_mapping (self, record);
  else if (record.type == PERF_RECORD_KSYMBOL && self->android == NULL)
    replay_kernel_symbol (self, body);
  else if (record.type == PERF_RECORD_FORK)
    replay_fork (self, record.misc, body);
  else if (record.type == PERF_RECORD_LOST)
    replay_loss (self, record);
  else if (record.type == PERF_RECORD_LOST_SAMPLES && (record.misc & MISC_DROPPED_BY_FILTER) == 0)
    tf_fault_add (&self->reader.faults[TF_PERF_FAULT_LOST_SAMPLES], tf_bytes_take_64 (&body), 0);
  else if (record.type == TF_PERF_RECORD_DEFERRED_CHAIN)
    tf_deferred_samples_complete (&self->deferred,
                                  tf_perf_parse_origin (&self->events, record).thread_id, record,
                                  submit_sample, self);
  else if (record.type == PERF_RECORD_COMM)
    {
      int32_t id = (int32_t) (tf_bytes_take_64 (&body) >> 32);

      tf_tasks_rename (&self->tasks, id, tf_bytes_take_string (&body));
    }
  else if (record.type == PERF_RECORD_SWITCH || record.type == PERF_RECORD_SWITCH_CPU_WIDE)
    replay_switch (self, record);
}

void
tf_perf_replay (TfPerfRecord record, void *data)
{
  if (record.type == PERF_RECORD_SAMPLE)
    replay_sample (data, record);
  else
    {
      replay_change (data, record);
      g_free ((char *) record.body.data);
    }
}

void
tf_perf_release_deferred (TfPerfReader *self)
{
  tf_deferred_samples_flush (&self->deferred, submit_sample, self);
}

void
tf_perf_end_replay (TfPerfReader *self)
{
  if (self->batch != NULL)
    tf_workers_add (self->workers, g_steal_pointer (&self->batch));
  g_clear_pointer (&self->workers, tf_workers_finish);
  g_clear_pointer (&self->unwinders, g_async_queue_unref);
}

void
tf_perf_switch_to_android (TfPerfReader *self)
{
  if (self->android != NULL)
    return;

  /* A mapping is tagged by whoever names its addresses, so none of the other kind may stay. */
  tf_perf_release_deferred (self);
  tf_perf_end_replay (self);
  tf_tasks_clear (&self->tasks);
  self->tasks = (TfTasks){ 0 };

  self->android = tf_android_new (self->reader.recording);
  self->events.is_android = true;
  tf_perf_order_flush (&self->order, false, tf_perf_replay, self);
}
