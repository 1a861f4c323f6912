#include "import/formats/perfetto/interning.h"

#include "import/formats/perfetto/message.h"
#include "import/shared/stacks.h"
#include "symbols/demangle.h"

#define KIND_BITS 8
#define MAX_INLINED_CALLS 64

enum {
  FIELD_ID = 1,
  TEXT_CONTENT = 2,

  MAPPING_PATH_PART = 7,

  FRAME_NAME = 2,
  FRAME_MAPPING = 3,
  FRAME_ADDRESS = 4,
  FRAME_SOURCE_PATH = 5,
  FRAME_LINE = 6,

  STACK_FRAME = 2,

  /* These are of a frame that is written out, and of a line of a symbol. */
  WRITTEN_STACK_FRAME = 1,
  LINE_NAME = 1,
  LINE_FILE = 2,
  LINE_NUMBER = 3,

  SYMBOLS_PATH = 1,
  SYMBOLS_ADDRESS = 3,
  ADDRESS_NUMBER = 1,
  ADDRESS_LINE = 2,
};

/* Its texts are among those of the interning. */
typedef struct {
  uint32_t name;
  uint32_t module;
  uint32_t file;
  uint32_t line;
  uint64_t address;
} Frame;

struct TfInterning {
  TfReader *reader;
  TfNames texts;
  GPtrArray *messages; /* of tasks, as GBytes */

  TfKeys ids;
  TfKeys entries; /* pairs of a generation with a kind, and the index of an id */
  TfIds values;   /* for each of those: a text, a message, a frame or a node */

  TF_VECTOR (Frame) frames;
  TfIndex frame_index;
  TfTree tree; /* keyed on those */

  TfKeys symbols;      /* pairs of a module and the index of an address among the ids */
  TfIds symbol_ends;   /* for each of those, in @symbol_frames */
  TfIds symbol_frames; /* the recording's, the innermost first */
};

TfInterning *
tf_interning_new (TfReader *reader)
{
  TfInterning *self = g_new0 (TfInterning, 1);

  self->reader = reader;
  self->messages = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  tf_names_add (&self->texts, TF_TEXT (""));
  tf_tree_init (&self->tree);
  return self;
}

void
tf_interning_free (TfInterning *self)
{
  tf_names_clear (&self->texts);
  g_ptr_array_unref (self->messages);
  tf_keys_clear (&self->ids);
  tf_keys_clear (&self->entries);
  tf_ids_clear (&self->values);
  tf_vector_clear (&self->frames);
  tf_index_clear (&self->frame_index);
  tf_tree_clear (&self->tree);
  tf_keys_clear (&self->symbols);
  tf_ids_clear (&self->symbol_ends);
  tf_ids_clear (&self->symbol_frames);
  g_free (self);
}

static uint64_t
make_key (TfInterning *self, uint32_t generation, TfInternedKind kind, uint64_t id)
{
  return tf_key_from_pair (generation << KIND_BITS | kind, tf_keys_add (&self->ids, id));
}

static uint32_t
look_up (TfInterning *self, uint32_t generation, TfInternedKind kind, uint64_t id)
{
  uint32_t index = tf_keys_find (&self->entries, make_key (self, generation, kind, id));

  return index != TF_NONE ? self->values.items[index] : TF_NONE;
}

/* The first text is the empty one. */
static uint32_t
look_up_text (TfInterning *self, uint32_t generation, TfInternedKind kind, uint64_t id)
{
  uint32_t text = look_up (self, generation, kind, id);

  return text != TF_NONE ? text : 0;
}

TfText
tf_interning_get_text (TfInterning *self, uint32_t generation, TfInternedKind kind, uint64_t id)
{
  uint32_t value = look_up (self, generation, kind, id);

  if (value == TF_NONE)
    return TF_TEXT ("");
  return tf_reader_use_name (self->reader, kind == TF_INTERNED_TASK
                                               ? tf_text_from_bytes (self->messages->pdata[value])
                                               : self->texts.texts.items[value]);
}

uint32_t
tf_interning_get_stack (TfInterning *self, uint32_t generation, uint64_t id)
{
  return look_up (self, generation, TF_INTERNED_STACK, id);
}

static uint32_t
add_frame (TfInterning *self, Frame frame)
{
  uint64_t hash = tf_hash_text (0, (TfText){ (const char *) &frame, sizeof frame });
  TfProbe probe = tf_index_probe (&self->frame_index, hash);
  uint32_t index;

  while (tf_probe_next (&probe, &index))
    if (memcmp (&self->frames.items[index], &frame, sizeof frame) == 0)
      return index;
  tf_index_insert (&self->frame_index, hash, (uint32_t) self->frames.length);
  tf_vector_push (&self->frames, frame);
  return (uint32_t) self->frames.length - 1;
}

/* The parts of a path are joined with slashes, unless the one part is such as `[vdso]`. */
static uint32_t
read_mapping (TfInterning *self, uint32_t generation, TfText text)
{
  TfRepeatedNumber parts = { .message = text, .number = MAPPING_PATH_PART };
  g_autoptr (GString) path = g_string_new (NULL);
  uint64_t id;

  while (path->len < PATH_MAX && tf_repeated_number_next (&parts, &id))
    {
      TfText part = tf_interning_get_text (self, generation, TF_INTERNED_PATH_PART, id);

      if (!tf_text_has_prefix (part, TF_TEXT ("/")) && !tf_text_has_prefix (part, TF_TEXT ("[")))
        g_string_append_c (path, '/');
      g_string_append_len (path, part.data, (gssize) part.length);
    }
  return tf_names_add (&self->texts, (TfText){ path->str, path->len });
}

static uint32_t
read_frame (TfInterning *self, uint32_t generation, TfText text)
{
  uint64_t fields[FRAME_LINE + 1] = { 0 };
  Frame frame;

  tf_protobuf_read_numbers (text, fields, G_N_ELEMENTS (fields));
  frame = (Frame){
    .name = look_up_text (self, generation, TF_INTERNED_FUNCTION_NAME, fields[FRAME_NAME]),
    .module = look_up_text (self, generation, TF_INTERNED_MAPPING, fields[FRAME_MAPPING]),
    .file = look_up_text (self, generation, TF_INTERNED_SOURCE_PATH, fields[FRAME_SOURCE_PATH]),
    .line = (uint32_t) fields[FRAME_LINE],
    .address = fields[FRAME_ADDRESS],
  };
  return add_frame (self, frame);
}

static uint32_t
read_stack (TfInterning *self, uint32_t generation, TfText text)
{
  TfRepeatedNumber frames = { .message = text, .number = STACK_FRAME };
  uint32_t node = TF_ROOT;
  uint64_t id;

  while (tf_repeated_number_next (&frames, &id))
    {
      uint32_t frame = look_up (self, generation, TF_INTERNED_FRAME, id);

      node = tf_tree_add_child (&self->tree, node,
                                frame != TF_NONE ? frame : add_frame (self, (Frame){ 0 }));
    }
  return node;
}

static uint32_t
read_entry (TfInterning *self, uint32_t generation, TfInternedKind kind, TfText text)
{
  if (kind == TF_INTERNED_MAPPING)
    return read_mapping (self, generation, text);
  if (kind == TF_INTERNED_FRAME)
    return read_frame (self, generation, text);
  if (kind == TF_INTERNED_STACK)
    return read_stack (self, generation, text);
  if (kind != TF_INTERNED_TASK)
    return tf_names_add (&self->texts, tf_protobuf_find_bytes (text, TEXT_CONTENT));
  g_ptr_array_add (self->messages, g_bytes_new (text.data, text.length));
  return self->messages->len - 1;
}

/* Each kind comes after those that it refers to, whatever the order in the packet is. */
void
tf_interning_read (TfInterning *self, uint32_t generation, TfText data)
{
  static const TfInternedKind kinds[] = {
    TF_INTERNED_EVENT_NAME,    TF_INTERNED_ANNOTATION_KEY, TF_INTERNED_ANNOTATION_TEXT,
    TF_INTERNED_FUNCTION_NAME, TF_INTERNED_PATH_PART,      TF_INTERNED_SOURCE_PATH,
    TF_INTERNED_TASK,          TF_INTERNED_MAPPING,        TF_INTERNED_FRAME,
    TF_INTERNED_STACK,
  };

  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (TfText rest = data, entry; tf_protobuf_take_repeated (&rest, kinds[i], &entry);)
      {
        uint32_t value = read_entry (self, generation, kinds[i], entry);
        uint64_t fields[FIELD_ID + 1] = { 0 };
        uint32_t index;

        tf_protobuf_read_numbers (entry, fields, G_N_ELEMENTS (fields));
        index = tf_keys_add (&self->entries,
                             make_key (self, generation, kinds[i], fields[FIELD_ID]));
        if (index == self->values.length)
          tf_vector_push (&self->values, value);
        self->values.items[index] = value;
      }
}

static Frame
read_written_frame (TfInterning *self, TfText text)
{
  uint64_t fields[LINE_NUMBER + 1] = { 0 };

  tf_protobuf_read_numbers (text, fields, G_N_ELEMENTS (fields));
  return (Frame){
    .name = tf_names_add (&self->texts, tf_protobuf_find_bytes (text, LINE_NAME)),
    .file = tf_names_add (&self->texts, tf_protobuf_find_bytes (text, LINE_FILE)),
    .line = (uint32_t) fields[LINE_NUMBER],
  };
}

uint32_t
tf_interning_add_stack (TfInterning *self, TfText stack)
{
  uint32_t node = TF_ROOT;

  for (TfText frame; tf_protobuf_take_repeated (&stack, WRITTEN_STACK_FRAME, &frame);)
    node = tf_tree_add_child (&self->tree, node,
                              add_frame (self, read_written_frame (self, frame)));
  return node;
}

static uint32_t
name_frame (TfInterning *self, Frame frame, bool is_inlined)
{
  const TfText *texts = self->texts.texts.items;
  g_autofree char *name = tf_demangle (tf_reader_use_name (self->reader, texts[frame.name]).data,
                                       false);

  return tf_reader_add_frame (self->reader, (TfFrameFacts){
                                                .name = tf_text (name),
                                                .module = texts[frame.module],
                                                .file = texts[frame.file],
                                                .line = frame.line,
                                                .is_inlined = is_inlined,
                                            });
}

/* Several lines for one address are inlined calls, the innermost first. */
static void
read_address (TfInterning *self, uint32_t module, TfText text)
{
  uint64_t fields[ADDRESS_NUMBER + 1] = { 0 };
  size_t n_known = self->symbols.keys.length;
  TfText line;

  tf_protobuf_read_numbers (text, fields, G_N_ELEMENTS (fields));
  if (tf_keys_add (&self->symbols,
                   tf_key_from_pair (module, tf_keys_add (&self->ids, fields[ADDRESS_NUMBER]))) <
      n_known)
    return;

  for (size_t n_lines = 0;
       n_lines < MAX_INLINED_CALLS && tf_protobuf_take_repeated (&text, ADDRESS_LINE, &line);
       n_lines++)
    {
      Frame frame = read_written_frame (self, line);
      TfText rest = text;

      frame.module = module;
      tf_vector_push (&self->symbol_frames,
                      name_frame (self, frame,
                                  tf_protobuf_take_repeated (&rest, ADDRESS_LINE, &line)));
    }
  tf_vector_push (&self->symbol_ends, (uint32_t) self->symbol_frames.length);
}

void
tf_interning_read_symbols (TfInterning *self, TfText symbols)
{
  uint32_t module = tf_names_add (&self->texts, tf_protobuf_find_bytes (symbols, SYMBOLS_PATH));

  for (TfText address; tf_protobuf_take_repeated (&symbols, SYMBOLS_ADDRESS, &address);)
    read_address (self, module, address);
}

/* Returns @caller if there is no symbol for the address of @frame. */
static uint32_t
add_symbol (TfInterning *self, uint32_t caller, Frame frame)
{
  uint32_t symbol = tf_keys_find (&self->symbols,
                                  tf_key_from_pair (frame.module,
                                                    tf_keys_find (&self->ids, frame.address)));
  uint32_t first;

  if (symbol == TF_NONE)
    return caller;
  first = symbol > 0 ? self->symbol_ends.items[symbol - 1] : 0;
  for (uint32_t i = self->symbol_ends.items[symbol]; i > first; i--)
    caller = tf_tree_add_child (&self->reader->recording->stacks, caller,
                                self->symbol_frames.items[i - 1]);
  return caller;
}

uint32_t *
tf_interning_name_stacks (TfInterning *self)
{
  TfTree *stacks = &self->reader->recording->stacks;
  uint32_t *named = g_new0 (uint32_t, tf_tree_get_size (&self->tree));
  g_autofree uint32_t *frames = tf_ids_new_unset (self->frames.length);

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&self->tree); node++)
    {
      uint32_t caller = named[tf_tree_get_parent (&self->tree, node)];
      uint32_t index = tf_tree_get_key (&self->tree, node);

      named[node] = self->frames.items[index].name == 0
                        ? add_symbol (self, caller, self->frames.items[index])
                        : caller;
      if (named[node] != caller)
        continue;
      if (frames[index] == TF_NONE)
        frames[index] = name_frame (self, self->frames.items[index], false);
      named[node] = tf_tree_add_child (stacks, caller, frames[index]);
    }
  return named;
}
