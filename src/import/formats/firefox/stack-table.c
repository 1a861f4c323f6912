#include "import/formats/firefox/stack-table.h"

#include "import/shared/stacks.h"
#include "import/shared/words.h"

/* So that a profile with endless libraries and addresses does not take quadratic time. */
#define MAX_SEARCHED_LIBRARIES 4096

/* A row of the table of frames: one of the recording's, or else a bare address. */
typedef struct {
  uint32_t frame;
  const TfLibrary *library;
  uint64_t address;
} Frame;

typedef TF_VECTOR (Frame) Frames;

/* The columns of a processed profile. Those of another version are empty. */
typedef struct {
  TfNumbers function_of_frame;
  TfNumbers library_of_frame;
  TfNumbers address_of_frame;
  TfNumbers line_of_frame;
  TfNumbers inline_depth_of_frame;
  TfNumbers name_of_function;
  TfNumbers resource_of_function;
  TfNumbers file_of_function;
  TfNumbers source_of_function;
  TfNumbers file_of_source;
  TfNumbers library_of_resource;
  TfNumbers name_of_resource;
} Columns;

TfText
tf_find_string (const TfCells *strings, const TfNumbers *indices, size_t row)
{
  uint32_t index = tf_numbers_get_index (indices, row, strings->length);

  return index != TF_NONE ? strings->items[index] : TF_TEXT ("");
}

static bool
is_address (TfText name, uint64_t *address)
{
  return tf_text_take_prefix (&name, TF_TEXT ("0x")) && tf_text_to_hex (name, address);
}

/* `NAME (in LIBRARY)`, perhaps with ` + 12` or ` (FILE:LINE)`; `NAME (URL:LINE:COLUMN)`, perhaps
 * with
 * `[3]`; or a label. */
static TfFrameFacts
parse_location (TfText location)
{
  TfFrameFacts facts = { .name = location };
  TfText name;
  TfText rest;
  TfText unused;

  if (tf_text_split (location, TF_TEXT (" (in "), &name, &rest) &&
      (tf_text_split (rest, TF_TEXT (") "), &facts.module, &rest) ||
       tf_text_split_at_last (rest, TF_TEXT (")"), &facts.module, &rest)))
    {
      facts.name = name;
      if (tf_text_take_prefix (&rest, TF_TEXT ("(")) && tf_text_has_suffix (rest, TF_TEXT (")")))
        tf_frame_facts_read_position (&facts, tf_text_drop (rest, 1));
    }
  else if (tf_text_split_at_last (location, TF_TEXT (" ("), &name, &rest) &&
           tf_text_split_at_last (rest, TF_TEXT (")"), &rest, &unused) &&
           tf_frame_facts_read_position (&facts, rest))
    {
      facts.name = name;
      facts.module = facts.file;
    }
  return facts;
}

static const TfLibrary *
find_library (const TfLibraries *libraries, uint64_t address)
{
  for (size_t i = 0; i < MIN (libraries->length, MAX_SEARCHED_LIBRARIES); i++)
    if (address >= libraries->items[i].base && address < libraries->items[i].end)
      return &libraries->items[i];
  return NULL;
}

static Frames
read_gecko_frames (const TfTableContext *context, const TfJsonObject *table)
{
  g_auto (TfNumbers) locations = tf_table_read_numbers (table, "location");
  g_auto (TfNumbers) lines = tf_table_read_numbers (table, "line");
  Frames frames = { 0 };

  for (size_t row = 0; row < locations.length; row++)
    {
      TfText location = tf_reader_use_name (context->reader,
                                            tf_find_string (context->strings, &locations, row));
      TfFrameFacts facts = parse_location (location);
      Frame frame = { 0 };

      if (is_address (location, &frame.address))
        frame.library = find_library (context->libraries, frame.address);
      if (tf_numbers_get (&lines, row) > 0)
        facts.line = tf_weight_from_double (lines.items[row]);

      if (frame.library != NULL)
        frame.address -= frame.library->base;
      else
        frame.frame = tf_reader_add_frame (context->reader, facts);
      tf_vector_push (&frames, frame);
    }
  return frames;
}

static Frame
read_processed_frame (const TfTableContext *context, const Columns *columns, size_t row)
{
  const TfLibraries *libraries = context->libraries;
  uint32_t function = tf_numbers_get_index (&columns->function_of_frame, row, TF_NONE);
  uint32_t resource = tf_numbers_get_index (&columns->resource_of_function, function, TF_NONE);
  uint32_t source = tf_numbers_get_index (&columns->source_of_function, function, TF_NONE);
  uint32_t library = tf_numbers_get_index (&columns->library_of_frame, row, libraries->length);
  TfFrameFacts facts = {
    .name = tf_find_string (context->strings, &columns->name_of_function, function),
    .module = tf_find_string (context->strings, &columns->name_of_resource, resource),
    .file = source != TF_NONE
                ? tf_find_string (context->strings, &columns->file_of_source, source)
                : tf_find_string (context->strings, &columns->file_of_function, function),
    .line = tf_weight_from_double (tf_numbers_get (&columns->line_of_frame, row)),
    .is_inlined = tf_numbers_get (&columns->inline_depth_of_frame, row) > 0,
  };
  uint64_t address;

  if (library == TF_NONE)
    library = tf_numbers_get_index (&columns->library_of_resource, resource, libraries->length);
  if (library != TF_NONE && is_address (facts.name, &address))
    {
      if (tf_numbers_get (&columns->address_of_frame, row) >= 0)
        address = (uint64_t) tf_weight_from_double (columns->address_of_frame.items[row]);
      return (Frame){ .library = &libraries->items[library], .address = address };
    }

  if (library != TF_NONE)
    facts.module = libraries->items[library].path;
  else if (facts.file.length > 0)
    facts.module = facts.file;
  return (Frame){ .frame = tf_reader_add_frame (context->reader, facts) };
}

static void
clear_columns (Columns *columns)
{
  TfNumbers *const all[] = {
    &columns->function_of_frame,    &columns->library_of_frame,      &columns->address_of_frame,
    &columns->line_of_frame,        &columns->inline_depth_of_frame, &columns->name_of_function,
    &columns->resource_of_function, &columns->file_of_function,      &columns->source_of_function,
    &columns->file_of_source,       &columns->library_of_resource,   &columns->name_of_resource,
  };

  for (size_t i = 0; i < G_N_ELEMENTS (all); i++)
    tf_numbers_clear (all[i]);
}

static Frames
read_processed_frames (const TfTableContext *context, const TfJsonObject *owner,
                       const TfJsonObject *table)
{
  g_auto (TfJsonObject) functions = tf_json_object_new (tf_json_object_get (owner, "funcTable"));
  g_auto (TfJsonObject) resources = tf_json_object_new (
      tf_json_object_get (owner, "resourceTable"));
  g_auto (TfJsonObject) sources = tf_json_object_new (context->sources);
  Frames frames = { 0 };
  Columns columns = {
    .function_of_frame = tf_table_read_numbers (table, "func"),
    .library_of_frame = tf_table_read_numbers (table, "lib"),
    .address_of_frame = tf_table_read_numbers (table, "address"),
    .line_of_frame = tf_table_read_numbers (table, "line"),
    .inline_depth_of_frame = tf_table_read_numbers (table, "inlineDepth"),
    .name_of_function = tf_table_read_numbers (&functions, "name"),
    .resource_of_function = tf_table_read_numbers (&functions, "resource"),
    .file_of_function = tf_table_read_numbers (&functions, "fileName"),
    .source_of_function = tf_table_read_numbers (&functions, "source"),
    .file_of_source = tf_table_read_numbers (&sources, "filename"),
    .library_of_resource = tf_table_read_numbers (&resources, "lib"),
    .name_of_resource = tf_table_read_numbers (&resources, "name"),
  };

  for (size_t row = 0; row < columns.function_of_frame.length; row++)
    tf_vector_push (&frames, read_processed_frame (context, &columns, row));
  clear_columns (&columns);
  return frames;
}

/* A caller comes before its callees. It is named by its row, or in newer profiles, by how far back
 * that is. */
TfIds
tf_read_stack_table (const TfTableContext *context, const TfJsonObject *owner)
{
  g_auto (TfJsonObject) table = tf_json_object_new (tf_json_object_get (owner, "stackTable"));
  g_auto (TfJsonObject) frame_table = tf_json_object_new (tf_json_object_get (owner, "frameTable"));
  g_auto (TfNumbers) frame_rows = tf_table_read_numbers (&table, "frame");
  g_auto (TfNumbers) prefixes = tf_table_read_numbers (&table, "prefix");
  g_auto (TfNumbers) distances = tf_table_read_numbers (&table, "prefixOffset");
  Frames frames = tf_json_object_get (&frame_table, "schema").length > 0
                      ? read_gecko_frames (context, &frame_table)
                      : read_processed_frames (context, owner, &frame_table);
  TfIds stacks = { 0 };

  for (size_t row = 0; row < frame_rows.length; row++)
    {
      uint32_t index = tf_numbers_get_index (&frame_rows, row, frames.length);
      uint32_t prefix = tf_numbers_get_index (&prefixes, row, row);
      uint32_t distance = tf_numbers_get_index (&distances, row, row + 1);
      Frame frame = { 0 };
      uint32_t caller;

      if (index < frames.length)
        frame = frames.items[index];
      else
        frame.frame = tf_reader_add_frame (context->reader, (TfFrameFacts){ 0 });

      if (distance != TF_NONE && distance > 0)
        prefix = (uint32_t) row - distance;
      caller = prefix < stacks.length ? stacks.items[prefix] : TF_ROOT;
      tf_vector_push (&stacks, frame.library != NULL
                                   ? tf_librarian_add_call (context->librarian, caller,
                                                            frame.library, frame.address)
                                   : tf_tree_add_child (&context->reader->recording->stacks, caller,
                                                        frame.frame));
    }
  tf_vector_clear (&frames);
  return stacks;
}
