#include "import/formats/firefox/libraries.h"

#include "import/shared/stacks.h"
#include "import/shared/words.h"

struct TfLibrarian {
  TfReader *reader;
  TfJsonParser *parser;
  TfNames texts;
  TfMachine machine;
  TfNative *native;
  GHashTable *tables; /* of samply's file, by the name and the id of a library */
  size_t n_nameless;  /* calls in libraries for which no symbols could be sought */
};

static void
free_table (void *table)
{
  tf_symbol_table_clear (table);
  g_free (table);
}

static char *
make_key (const cJSON *library, const char *name_key, const char *id_key)
{
  return g_strconcat (tf_json_get_text (library, name_key).data, " ",
                      tf_json_get_text (library, id_key).data, NULL);
}

static TfSymbolTable *
read_symbol_table (TfLibrarian *self, const cJSON *rows, const GPtrArray *strings)
{
  TfSymbolTable *table = g_new0 (TfSymbolTable, 1);

  tf_json_foreach (row, rows)
    {
      int64_t start;
      int64_t name;
      int64_t size = 0;

      tf_json_get_integer (row, "size", &size);
      if (tf_json_get_integer (row, "rva", &start) && tf_json_get_integer (row, "symbol", &name) &&
          (uint64_t) name < strings->len)
        tf_symbol_table_add (table, (uint64_t) start, (uint64_t) size,
                             tf_reader_use_name (self->reader, tf_text (strings->pdata[name])), 0);
    }
  tf_symbol_table_sort (table, true);
  return table;
}

/* Beside profile.json.gz, that is profile.json.syms.json. */
static GMappedFile *
open_symbols_file (const TfReader *reader)
{
  TfText stem = tf_text (reader->name);
  g_autofree char *path = NULL;
  TfText ending;

  tf_text_split_at_last (stem, TF_TEXT ("."), &stem, &ending);
  path = g_strdup_printf ("%.*s.syms.json", (int) stem.length, stem.data);
  if (reader->file_id.inode == 0 || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_mapped_file_new (path, FALSE, NULL);
}

static void
read_symbols_file (TfLibrarian *self)
{
  g_autoptr (GMappedFile) file = open_symbols_file (self->reader);
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  g_autoptr (GPtrArray) strings = g_ptr_array_new ();
  const cJSON *json;

  if (bytes == NULL || !tf_json_check_room (tf_text_from_bytes (bytes), NULL))
    return;

  json = tf_json_parse (self->parser, tf_text_from_bytes (bytes));
  tf_json_foreach (string, tf_json_get (json, "string_table"))
    g_ptr_array_add (strings, string->valuestring != NULL ? string->valuestring : (char *) "");
  tf_json_foreach (library, tf_json_get (json, "data"))
    g_hash_table_insert (self->tables, make_key (library, "debug_name", "code_id"),
                         read_symbol_table (self, tf_json_get (library, "symbol_table"), strings));
}

TfLibrarian *
tf_librarian_new (TfReader *reader)
{
  TfLibrarian *self = g_new0 (TfLibrarian, 1);

  self->reader = reader;
  self->parser = tf_json_parser_new ();
  self->machine = tf_reader_get_machine (reader);
  self->native = tf_native_new (reader, &self->machine);
  self->tables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_table);
  read_symbols_file (self);
  return self;
}

void
tf_librarian_free (TfLibrarian *self)
{
  tf_native_free (self->native);
  g_hash_table_unref (self->tables);
  tf_json_parser_free (self->parser);
  tf_names_clear (&self->texts);
  g_free (self);
}

static TfLibrary
read_library (TfLibrarian *self, const cJSON *json)
{
  g_autofree char *key = make_key (json, "debugName", "codeId");
  TfText path = tf_json_get_text (json, "path");
  TfLibrary library = {
    .path = tf_text (
        tf_names_intern (&self->texts, path.length > 0 ? path : tf_json_get_text (json, "name"))),
    .symbols = g_hash_table_lookup (self->tables, key),
  };
  TfPerfMapping record = { .path = library.path,
                           .build_id = tf_build_id_parse (tf_json_get_text (json, "codeId")) };
  int64_t start;
  int64_t end;
  int64_t offset = 0;

  tf_json_get_integer (json, "offset", &offset);
  if (tf_json_get_integer (json, "start", &start) && tf_json_get_integer (json, "end", &end))
    {
      library.base = (uint64_t) start - (uint64_t) offset;
      library.end = (uint64_t) end;
    }
  if (record.build_id.length > 0 && tf_text_has_prefix (record.path, TF_TEXT ("/")))
    tf_native_map (self->native, &record, &library.mapping);
  return library;
}

TfLibraries
tf_librarian_read (TfLibrarian *self, TfText array)
{
  g_auto (TfCells) cells = tf_cells_new (array);
  TfLibraries libraries = { 0 };

  for (size_t i = 0; i < cells.length; i++)
    tf_vector_push (&libraries,
                    read_library (self, tf_json_parse_exactly (self->parser, cells.items[i])));
  return libraries;
}

uint32_t
tf_librarian_add_call (TfLibrarian *self, uint32_t caller, const TfLibrary *library,
                       uint64_t address)
{
  const char *name = library->symbols != NULL ? tf_symbol_table_find (library->symbols, address)
                                              : NULL;
  TfFrameFacts facts = { .name = tf_text (name != NULL ? name : ""), .module = library->path };

  if (name == NULL && library->mapping.binary != NULL)
    return tf_native_add_relative_call (self->native, caller, &library->mapping, address);

  self->n_nameless += library->symbols == NULL &&
                      !tf_text_has_prefix (library->path, TF_TEXT ("["));
  return tf_tree_add_child (&self->reader->recording->stacks, caller,
                            tf_reader_add_frame (self->reader, facts));
}

void
tf_librarian_finish (TfLibrarian *self)
{
  tf_native_finish (self->native);
  if (self->n_nameless > 0)
    tf_reader_warn (
        self->reader,
        _ ("some of its frames are bare addresses in libraries without a build id; to name them, open it in the Firefox Profiler and download it from there"));
}
