#include "import/formats/perf/android.h"

#include "io/protobuf.h"
#include "symbols/demangle.h"

#define KERNEL "[kernel.kallsyms]"
#define LINKER_PREFIX "__dl_"
#define PROTECTION_JIT 0x4000
#define NO_OFFSET UINT64_MAX

typedef enum {
  KIND_KERNEL,
  KIND_KERNEL_MODULE,
  KIND_ELF,
  KIND_DEX,
} Kind;

/* The fields of a table in the newer encoding, and of a symbol. */
enum {
  TABLE_PATH = 1,
  TABLE_KIND,
  TABLE_FIRST_ADDRESS,
  TABLE_SYMBOL,
  TABLE_ELF = 6,
  TABLE_KERNEL_MODULE,
};

enum {
  SYMBOL_ADDRESS = 1,
  SYMBOL_LENGTH,
  SYMBOL_NAME,
};

typedef struct {
  TfBinary *binary; /* for its path and symbols */
  TfText module;
  uint64_t kind;
  uint64_t first_address;
  uint64_t offset;
  bool is_jit;
  bool is_runtime;
} Table;

typedef struct {
  uint32_t function;
  bool is_java;
  bool is_runtime;
  bool is_trampoline;
  bool is_compiled; /* a method of a dex file, as the JIT compiler made it */
} Frame;

struct TfAndroid {
  TfRecording *recording;
  GHashTable *tables;      /* by path */
  GHashTable *dex_methods; /* their tables by name; made when first needed */
  GPtrArray *mapped;       /* tables; a tag is twice an index, plus 1 for JIT code */
  TfSymbolTable kallsyms;
  TfKeys symbols;           /* the addresses of names, or of tables for unknown code */
  TF_VECTOR (Frame) frames; /* for each of them */
  TF_VECTOR (Frame) stack;
};

static void
free_table (void *data)
{
  Table *table = data;

  tf_binary_free (table->binary);
  g_free (table);
}

TfAndroid *
tf_android_new (TfRecording *recording)
{
  TfAndroid *self = g_new (TfAndroid, 1);

  *self = (TfAndroid){ .recording = recording,
                       .tables = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_table),
                       .mapped = g_ptr_array_new () };
  return self;
}

void
tf_android_free (TfAndroid *self)
{
  g_clear_pointer (&self->dex_methods, g_hash_table_unref);
  g_hash_table_unref (self->tables);
  g_ptr_array_unref (self->mapped);
  tf_symbol_table_clear (&self->kallsyms);
  tf_keys_clear (&self->symbols);
  tf_vector_clear (&self->frames);
  tf_vector_clear (&self->stack);
  g_free (self);
}

TfText
tf_android_get_module (TfText path)
{
  return tf_text_equal (path, TF_TEXT ("unknown")) || tf_text_equal (path, TF_TEXT ("[unknown]")) ||
                 tf_text_equal (path, TF_TEXT ("//anon"))
             ? TF_TEXT ("")
             : path;
}

/* NULL unless @path is a file of the JIT compiler. */
static const char *
name_jit_cache (const char *path)
{
  if (strstr (path, "_jit_app_cache:") != NULL)
    return "[JIT app cache]";
  if (strstr (path, "_jit_zygote_cache:") != NULL)
    return "[JIT zygote cache]";
  return tf_text_has_prefix (tf_text_after_last (tf_text (path), '/'), TF_TEXT ("TemporaryFile"))
             ? "[JIT cache]"
             : NULL;
}

static Table *
get_table (TfAndroid *self, TfText path)
{
  g_autofree char *key = tf_text_has_prefix (path, TF_TEXT (KERNEL))
                             ? g_strdup (KERNEL)
                             : g_strndup (path.data, path.length);
  Table *table = g_hash_table_lookup (self->tables, key);
  const char *cache = name_jit_cache (key);

  if (table != NULL)
    return table;
  table = g_new (Table, 1);
  *table = (Table){
    .binary = tf_binary_new (TF_BINARY_ELF, tf_text (key)),
    .kind = KIND_ELF,
    .offset = NO_OFFSET,
    .is_jit = cache != NULL,
    .is_runtime = g_str_has_suffix (key, "/libart.so") || g_str_has_suffix (key, "/libartd.so"),
  };
  table->module = cache != NULL ? tf_text (cache)
                                : tf_android_get_module (tf_text (table->binary->path));
  g_hash_table_insert (self->tables, table->binary->path, table);
  return table;
}

/* Of symbols with one start, the last counts. */
static void
add_symbol (Table *table, uint64_t start, uint64_t size, TfText name)
{
  TfSymbolTable *symbols = &table->binary->symbols;

  tf_symbol_table_add (symbols, start, size, name, (int32_t) symbols->symbols.length);
}

static Table *
read_plain_table (TfAndroid *self, TfBytes entry)
{
  Table *table = get_table (self, tf_bytes_take_string (&entry));

  table->kind = tf_bytes_take_32 (&entry);
  table->first_address = tf_bytes_take_64 (&entry);
  for (uint32_t count = tf_bytes_take_32 (&entry); count > 0 && !entry.is_overrun; count--)
    {
      uint64_t start = tf_bytes_take_64 (&entry);
      uint32_t size = tf_bytes_take_32 (&entry);

      add_symbol (table, start, size, tf_bytes_take_string (&entry));
    }
  if ((table->kind == KIND_KERNEL_MODULE || table->kind == KIND_ELF) && entry.rest.length > 0)
    table->offset = tf_bytes_take_64 (&entry);
  return table;
}

static Table *
read_protobuf_table (TfAndroid *self, TfText entry)
{
  Table *table = get_table (self, tf_protobuf_find_bytes (entry, TABLE_PATH));
  uint64_t numbers[TABLE_FIRST_ADDRESS + 1] = { 0 };
  TfField field;

  tf_protobuf_read_numbers (entry, numbers, G_N_ELEMENTS (numbers));
  table->kind = numbers[TABLE_KIND];
  table->first_address = numbers[TABLE_FIRST_ADDRESS];
  table->offset = 0;
  while (tf_protobuf_next (&entry, &field))
    {
      uint64_t inner[SYMBOL_LENGTH + 1] = { 0 };

      if (field.number < TABLE_SYMBOL ||
          !tf_protobuf_read_numbers (field.bytes, inner, G_N_ELEMENTS (inner)))
        continue;
      if (field.number == TABLE_SYMBOL)
        add_symbol (table, inner[SYMBOL_ADDRESS], inner[SYMBOL_LENGTH],
                    tf_protobuf_find_bytes (field.bytes, SYMBOL_NAME));
      else if (field.number == TABLE_ELF || field.number == TABLE_KERNEL_MODULE)
        table->offset = inner[1];
    }
  return table;
}

void
tf_android_read_tables (TfAndroid *self, TfText feature, bool is_protobuf)
{
  TfBytes bytes = { .rest = feature };

  while (bytes.rest.length > 0)
    {
      TfText entry = tf_bytes_take (&bytes, tf_bytes_take_32 (&bytes));
      Table *table = is_protobuf ? read_protobuf_table (self, entry)
                                 : read_plain_table (self, (TfBytes){ .rest = entry });

      tf_symbol_table_sort (&table->binary->symbols, false);
    }
}

void
tf_android_read_kallsyms (TfAndroid *self, TfText text)
{
  tf_symbol_table_read_kallsyms (&self->kallsyms, text, "");
}

void
tf_android_map (TfAndroid *self, const TfPerfMapping *record, TfMapping *mapping)
{
  Table *table = get_table (self, record->path);

  mapping->binary = table->binary;
  mapping->tag = self->mapped->len << 1 | ((record->protection & PROTECTION_JIT) != 0);
  g_ptr_array_add (self->mapped, table);
}

static uint64_t
translate (const Table *table, const TfMapping *mapping, uint64_t address)
{
  uint64_t within = address - mapping->start;

  if (table->kind == KIND_KERNEL || table->kind > KIND_DEX || (mapping->tag & 1) != 0)
    return address;
  if (table->kind == KIND_DEX)
    return within + mapping->offset;
  if (table->offset == NO_OFFSET)
    return within + table->first_address;
  return within + (table->kind == KIND_ELF ? mapping->offset : 0) - table->offset +
         table->first_address;
}

/* `void a.B.c(int)` gives `a.B.c`. */
static TfText
get_bare_name (const char *signature)
{
  return tf_text_after_last ((TfText){ signature, strcspn (signature, "(") }, ' ');
}

static const Table *
find_dex_method (TfAndroid *self, TfText name)
{
  g_autofree char *key = g_strndup (name.data, name.length);

  if (self->dex_methods == NULL)
    {
      GHashTableIter iter;
      void *value;

      self->dex_methods = g_hash_table_new (g_str_hash, g_str_equal);
      g_hash_table_iter_init (&iter, self->tables);
      while (g_hash_table_iter_next (&iter, NULL, &value))
        {
          const Table *table = value;

          for (size_t i = 0; table->kind == KIND_DEX && i < table->binary->symbols.symbols.length;
               i++)
            g_hash_table_insert (self->dex_methods,
                                 (char *) table->binary->symbols.symbols.items[i].name, value);
        }
    }
  return g_hash_table_lookup (self->dex_methods, key);
}

static char *
demangle (const char *symbol)
{
  bool is_linker = g_str_has_prefix (symbol, LINKER_PREFIX);
  g_autofree char *name = tf_demangle (symbol + (is_linker ? strlen (LINKER_PREFIX) : 0), true);

  return g_strconcat (is_linker ? "[linker]" : "", name, NULL);
}

/* @symbol may be NULL. */
static Frame
make_frame (TfAndroid *self, const Table *table, const char *symbol)
{
  TfFunctions *functions = &self->recording->functions;
  g_autofree char *name = symbol != NULL ? demangle (symbol) : NULL;
  Frame frame = { .is_java = table->is_jit || table->kind == KIND_DEX };
  const Table *dex = name != NULL && table->is_jit ? find_dex_method (self, get_bare_name (name))
                                                   : NULL;

  frame.is_trampoline = name != NULL && !frame.is_java && g_str_has_suffix (name, "jni_trampoline");
  frame.is_runtime = frame.is_trampoline || (table->is_runtime && !frame.is_java);
  frame.is_compiled = dex != NULL;
  if (name == NULL)
    frame.function = tf_functions_add_unknown (functions, table->module);
  else if (dex != NULL)
    frame.function = tf_functions_add (functions, get_bare_name (name), dex->module);
  else
    frame.function = tf_functions_add (functions, tf_text (name), table->module);
  return frame;
}

/* @jit_map may be NULL. */
static Frame
resolve (TfAndroid *self, TfChainEntry call, const Table *jit_map)
{
  const Table *table = jit_map;
  const char *symbol = jit_map != NULL && !call.is_in_kernel
                           ? tf_symbol_table_find (&jit_map->binary->symbols, call.address)
                           : NULL;
  uint32_t index;

  if (symbol == NULL && call.mapping == NULL)
    table = get_table (self, TF_TEXT (""));
  else if (symbol == NULL)
    {
      table = self->mapped->pdata[call.mapping->tag >> 1];
      symbol = tf_symbol_table_find (&table->binary->symbols,
                                     translate (table, call.mapping, call.address));
    }

  if (symbol == NULL && call.mapping != NULL && call.is_in_kernel)
    {
      const Table *kernel = get_table (self, TF_TEXT (KERNEL));

      symbol = tf_symbol_table_find (&kernel->binary->symbols, call.address);
      symbol = symbol != NULL ? symbol : tf_symbol_table_find (&self->kallsyms, call.address);
      table = symbol != NULL ? kernel : table;
    }

  index = tf_keys_add (&self->symbols,
                       symbol != NULL ? GPOINTER_TO_SIZE (symbol) : GPOINTER_TO_SIZE (table));
  if (index == self->frames.length)
    tf_vector_push (&self->frames, make_frame (self, table, symbol));
  return self->frames.items[index];
}

/* Whether the run of runtime frames that starts at @first touches a Java frame. */
static bool
touches_java (const Frame *frames, size_t count, size_t first)
{
  size_t end = first;

  while (end < count && frames[end].is_runtime)
    end++;
  return (first > 0 && frames[first - 1].is_java) || (end < count && frames[end].is_java);
}

uint32_t
tf_android_add_stack (TfAndroid *self, const TfCallChain *calls, int32_t process_id)
{
  g_autofree char *map_name = g_strdup_printf ("perf-%d.map", process_id);
  const Table *jit_map = g_hash_table_lookup (self->tables, map_name);
  const Frame *shown = NULL;
  uint32_t stack = TF_ROOT;
  bool hides_run = false;

  self->stack.length = 0;
  for (size_t i = calls->length; i-- > 0;)
    tf_vector_push (&self->stack, resolve (self, calls->items[i], jit_map));

  for (size_t i = 0; i < self->stack.length; i++)
    {
      const Frame *frame = &self->stack.items[i];

      if (frame->is_runtime && (i == 0 || !frame[-1].is_runtime))
        hides_run = touches_java (self->stack.items, self->stack.length, i);
      if (frame->is_runtime && hides_run && (i == 0 || !frame[-1].is_trampoline))
        continue;

      /* The interpreter has handed over to the compiled code of the same method. */
      if (!(frame->is_compiled && shown != NULL && !shown->is_compiled &&
            shown->function == frame->function))
        stack = tf_tree_add_child (&self->recording->stacks, stack, frame->function);
      shown = frame;
    }
  return stack;
}
