#include "own-recording.h"

#include "gui/model/view-state.h"

#include <dlfcn.h>
#include <linux/perf_event.h>

#define PROCESS 7
#define N_SAMPLES 60
#define RECORD_OF_ATTRIBUTES 64
#define MAPPED_SIZE ((uint64_t) 1 << 30)

static void
append_record (GByteArray *bytes, uint32_t type, const void *body, size_t size)
{
  struct perf_event_header header = { type, PERF_RECORD_MISC_USER,
                                      (uint16_t) (sizeof header + size) };

  g_byte_array_append (bytes, (const uint8_t *) &header, sizeof header);
  g_byte_array_append (bytes, body, (guint) size);
}

static void
append_mapping (GByteArray *bytes, const void *address)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  struct {
    uint32_t process, thread;
    uint64_t start, size, offset;
    char path[PATH_MAX];
  } mapping = { PROCESS, PROCESS, .size = MAPPED_SIZE };
  Dl_info place;

  dladdr (address, &place);
  mapping.start = (uintptr_t) place.dli_fbase;
  g_strlcpy (mapping.path, program, sizeof mapping.path);
  append_record (bytes, PERF_RECORD_MMAP, &mapping, sizeof mapping);
}

TfInput *
make_own_recording (void)
{
  const void *const functions[] = { tf_view_state_new, tf_view_state_close, tf_options_add };
  const struct perf_event_attr event = {
    .type = PERF_TYPE_SOFTWARE,
    .size = sizeof event,
    .sample_period = 1000000,
    .sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
  };
  GByteArray *bytes = g_byte_array_new ();
  g_autoptr (GBytes) file = NULL;

  /* The form that perf writes to a pipe. */
  g_byte_array_append (bytes, (const uint8_t *) "PERFILE2\x10\0\0\0\0\0\0\0", 16);
  append_record (bytes, RECORD_OF_ATTRIBUTES, &event, sizeof event);
  append_mapping (bytes, functions[0]);
  for (uint64_t i = 0; i < N_SAMPLES; i++)
    {
      const struct {
        uint64_t address;
        uint32_t process, thread;
        uint64_t time;
      } sample = { (uintptr_t) functions[i % G_N_ELEMENTS (functions)], PROCESS, PROCESS,
                   (i + 1) * event.sample_period };

      append_record (bytes, PERF_RECORD_SAMPLE, &sample, sizeof sample);
    }
  file = g_byte_array_free_to_bytes (bytes);
  return tf_input_new_for_bytes ("perf.data", file);
}
