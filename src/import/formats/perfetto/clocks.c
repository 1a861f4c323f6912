#include "import/formats/perfetto/clocks.h"

#include "import/formats/perfetto/message.h"
#include "model/samples.h"

/* Each sequence has its own clocks with these ids. */
#define FIRST_OF_SEQUENCE 64
#define LAST_OF_SEQUENCE 127

enum {
  SNAPSHOT_CLOCK = 1,
  SNAPSHOT_PRIMARY = 2,
};

enum {
  CLOCK_ID = 1,
  CLOCK_TIME,
  CLOCK_IS_INCREMENTAL,
  CLOCK_UNIT,
  N_CLOCK_FIELDS,
};

static bool
is_of_sequence (uint32_t id)
{
  return id >= FIRST_OF_SEQUENCE && id <= LAST_OF_SEQUENCE;
}

/* It is valid until the next call. */
static TfClock *
find_clock (TfClocks *clocks, uint32_t sequence, uint32_t id)
{
  uint32_t index = tf_keys_add (&clocks->keys,
                                tf_key_from_pair (is_of_sequence (id) ? sequence : 0, id));

  if (index == clocks->list.length)
    tf_vector_push (&clocks->list, (TfClock){ .unit = 1 });
  return &clocks->list.items[index];
}

static bool
take_reading (TfText *snapshot, uint64_t *fields)
{
  TfText reading;

  if (!tf_protobuf_take_repeated (snapshot, SNAPSHOT_CLOCK, &reading))
    return false;
  memset (fields, 0, N_CLOCK_FIELDS * sizeof *fields);
  tf_protobuf_read_numbers (reading, fields, N_CLOCK_FIELDS);
  fields[CLOCK_UNIT] = MAX (fields[CLOCK_UNIT], 1);
  return true;
}

/* The higher it is, the better a clock tells the time of a snapshot on the common one. */
static int
rate (TfClocks *clocks, uint32_t id, uint32_t preferred)
{
  if (is_of_sequence (id))
    return 0;
  if (id == clocks->common)
    return 5;
  if (find_clock (clocks, 0, id)->is_known)
    return 4;
  if (id == preferred)
    return 3;
  return id != TF_CLOCK_WALL ? 2 : 1;
}

void
tf_clocks_read_snapshot (TfClocks *clocks, uint32_t sequence, TfText snapshot)
{
  uint64_t header[SNAPSHOT_PRIMARY + 1] = { [SNAPSHOT_PRIMARY] = TF_CLOCK_BOOT };
  uint64_t fields[N_CLOCK_FIELDS];
  int best_rating = -1;
  uint32_t best = 0;
  uint64_t now = 0;

  tf_protobuf_read_numbers (snapshot, header, G_N_ELEMENTS (header));
  for (TfText rest = snapshot; take_reading (&rest, fields);)
    {
      uint32_t id = (uint32_t) fields[CLOCK_ID];
      int rating = rate (clocks, id, (uint32_t) header[SNAPSHOT_PRIMARY]);

      if (rating <= best_rating)
        continue;
      best_rating = rating;
      best = id;
      now = fields[CLOCK_TIME] * fields[CLOCK_UNIT] + find_clock (clocks, sequence, id)->offset;
    }
  if (clocks->common == 0 && !is_of_sequence (best))
    clocks->common = best;

  for (TfText rest = snapshot; take_reading (&rest, fields);)
    *find_clock (clocks, sequence, (uint32_t) fields[CLOCK_ID]) = (TfClock){
      .is_known = true,
      .is_incremental = fields[CLOCK_IS_INCREMENTAL] != 0,
      .last = fields[CLOCK_TIME],
      .unit = fields[CLOCK_UNIT],
      .offset = now - fields[CLOCK_TIME] * fields[CLOCK_UNIT],
    };
}

int64_t
tf_clocks_convert (TfClocks *clocks, uint32_t sequence, uint32_t id, uint64_t time)
{
  TfClock *clock = find_clock (clocks, sequence, id);
  int64_t converted;

  if (clock->is_incremental)
    {
      clock->last += time;
      time = clock->last;
    }
  converted = (int64_t) (time * clock->unit + clock->offset);
  return CLAMP (converted, -TF_MAX_TIME, TF_MAX_TIME);
}

int64_t
tf_clocks_get_wall_offset (TfClocks *clocks)
{
  const TfClock *wall = find_clock (clocks, 0, TF_CLOCK_WALL);
  int64_t offset = (int64_t) -wall->offset;

  return wall->is_known && offset >= 0 && offset < TF_MAX_TIME ? offset : TF_NO_TIME;
}

void
tf_clocks_clear (TfClocks *clocks)
{
  tf_keys_clear (&clocks->keys);
  tf_vector_clear (&clocks->list);
}
