#include "import/formats/perf/native.h"

#include "import/formats/perf/binary-report.h"
#include "import/formats/perf/naming.h"
#include "symbols/demangle.h"
#include "symbols/lines.h"

#define KERNEL "[kernel.kallsyms]"
#define DELETED " (deleted)"

/* What one address stands for: frames, the outermost first. */
typedef struct {
  uint32_t first;
  uint32_t count;
  bool is_unknown;
} Run;

typedef struct {
  TfBinary *binary;
  TfKeys addresses;
  TF_VECTOR (Run) runs; /* for each of them */
  size_t n_unknown;     /* stacks whose innermost nameless frame is here */
  bool may_have_grown;  /* a JIT compiler's map, since it was read */
} Module;

/* One call of a stack, and all that was found up to it. */
typedef struct {
  uint32_t module;   /* or TF_NONE */
  uint64_t location; /* an offset in a file, or else an address */
  bool is_return;

  uint32_t stack;
  bool is_unknown;
  uint32_t nameless; /* the innermost module without any symbols, or TF_NONE */
} Step;

struct TfNative {
  TfReader *reader;
  const TfMachine *machine;
  TF_VECTOR (Module) modules;
  GHashTable *module_ids; /* by path and build id */
  GHashTable *build_ids;  /* by path */
  TfBinary *kernel;       /* or NULL */
  GThreadPool *loaders;   /* NULL on one thread */
  TfKeys symbols;         /* the addresses of names, so that each is demangled once */
  TfIds functions;        /* for each of them */
  TfIds frames;
  TfScopes scopes;
  TF_VECTOR (Step) steps; /* of the last stack, root first */
  size_t n_stacks;
};

static void
load (void *binary, void *machine)
{
  tf_binary_load (binary, machine);
}

/* Symbols take as long to list as a recording takes to read, so those that will be needed are read
 * meanwhile. */
static void
load_ahead (TfNative *self, TfBinary *binary)
{
  if (self->loaders != NULL)
    g_thread_pool_push (self->loaders, binary, NULL);
}

TfMachine
tf_reader_get_machine (const TfReader *reader)
{
  return (TfMachine){
    .paths = reader->settings->symbol_paths,
    .has_own_kernel = true,
    .asks_servers = reader->settings->asks_debuginfod,
    .watch = reader->settings->watch,
  };
}

TfNative *
tf_native_new (TfReader *reader, const TfMachine *machine)
{
  TfNative *self = g_new (TfNative, 1);

  *self = (TfNative){
    .reader = reader,
    .machine = machine,
    .module_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .build_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  if (reader->settings->n_threads > 1)
    self->loaders = g_thread_pool_new (load, (void *) machine, (int) reader->settings->n_threads,
                                       FALSE, NULL);
  return self;
}

void
tf_native_free (TfNative *self)
{
  if (self->loaders != NULL)
    g_thread_pool_free (self->loaders, TRUE, TRUE);
  for (size_t i = 0; i < self->modules.length; i++)
    {
      tf_binary_free (self->modules.items[i].binary);
      tf_keys_clear (&self->modules.items[i].addresses);
      tf_vector_clear (&self->modules.items[i].runs);
    }
  tf_vector_clear (&self->modules);
  g_hash_table_unref (self->module_ids);
  g_hash_table_unref (self->build_ids);
  tf_keys_clear (&self->symbols);
  tf_vector_clear (&self->functions);
  tf_vector_clear (&self->frames);
  tf_vector_clear (&self->scopes);
  tf_vector_clear (&self->steps);
  g_free (self);
}

static void
add_module (TfNative *self, TfBinaryKind kind, TfText path, TfBuildId id, TfMapping *mapping)
{
  g_autofree char *name = g_strndup (path.data, path.length);
  g_autofree char *digits = id.length > 0 ? tf_build_id_to_path (id) : g_strdup ("");
  g_autofree char *key = g_strdup_printf ("%u %s %s", kind, digits, name);
  const TfBuildId *listed = g_hash_table_lookup (self->build_ids, name);
  void *index;

  if (!g_hash_table_lookup_extended (self->module_ids, key, NULL, &index))
    {
      TfBinary *binary = tf_binary_new (kind, path);

      binary->is_deleted = tf_text_has_suffix (path, TF_TEXT (DELETED));
      if (binary->is_deleted)
        binary->path[path.length - strlen (DELETED)] = '\0';
      binary->build_id = id.length == 0 && listed != NULL ? *listed : id;
      index = GSIZE_TO_POINTER (self->modules.length);
      g_hash_table_insert (self->module_ids, g_steal_pointer (&key), index);
      tf_vector_push (&self->modules, (Module){ .binary = binary });
    }
  mapping->tag = GPOINTER_TO_UINT (index);
  mapping->binary = self->modules.items[mapping->tag].binary;
}

void
tf_native_set_build_id (TfNative *self, TfText path, TfBuildId id, bool is_in_kernel)
{
  TfMapping mapping;

  g_hash_table_insert (self->build_ids, g_strndup (path.data, path.length),
                       g_memdup2 (&id, sizeof id));

  /* perf lists the binaries that samples have hit. */
  if (!is_in_kernel && tf_text_has_prefix (path, TF_TEXT ("/")))
    {
      add_module (self, TF_BINARY_ELF, path, (TfBuildId){ 0 }, &mapping);
      load_ahead (self, mapping.binary);
    }
}

static bool
is_anonymous (TfText path)
{
  static const char *const prefixes[] = { "//anon",    "[anon",          "[heap]", "[stack",
                                          "/dev/zero", "/anon_hugepage", "/SYSV",  "/memfd:" };

  for (size_t i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (tf_text_has_prefix (path, tf_text (prefixes[i])))
      return true;
  return false;
}

static void
map_kernel (TfNative *self, const TfPerfMapping *record, TfMapping *mapping)
{
  TfText anchor = tf_text_skip (record->path, strlen (KERNEL));

  add_module (self, TF_BINARY_KERNEL, TF_TEXT (KERNEL), record->build_id, mapping);
  if (self->kernel != NULL)
    return;
  self->kernel = mapping->binary;
  self->kernel->anchor = g_strndup (anchor.data, anchor.length);
  self->kernel->anchor_address = record->offset;
  load_ahead (self, self->kernel);
}

void
tf_native_map (TfNative *self, const TfPerfMapping *record, TfMapping *mapping)
{
  g_autofree char *jit_map = g_strdup_printf ("/tmp/perf-%d.map", record->process_id);

  if (tf_text_has_prefix (record->path, TF_TEXT (KERNEL)))
    map_kernel (self, record, mapping);
  else if (record->process_id == -1)
    add_module (self, TF_BINARY_KERNEL_MODULE, record->path, record->build_id, mapping);
  else if (is_anonymous (record->path))
    add_module (self, TF_BINARY_JIT, tf_text (jit_map), (TfBuildId){ 0 }, mapping);
  else
    add_module (self,
                tf_text_equal (record->path, TF_TEXT ("[vdso]")) ? TF_BINARY_VDSO : TF_BINARY_ELF,
                record->path, record->build_id, mapping);
}

void
tf_native_map_function (TfNative *self, TfText name, TfMapping *mapping)
{
  add_module (self, TF_BINARY_NAMED, name, (TfBuildId){ 0 }, mapping);
}

/* @symbol lives as long as its binary. */
static uint32_t
add_function (TfNative *self, const TfBinary *binary, const char *symbol)
{
  TfFunctions *functions = &self->reader->recording->functions;
  uint32_t index = tf_keys_add (&self->symbols, GPOINTER_TO_SIZE (symbol));

  if (index == self->functions.length)
    {
      g_autofree char *name = tf_demangle (symbol, false);

      tf_vector_push (&self->functions,
                      tf_functions_add (functions, tf_text (name), tf_text (binary->path)));
    }
  return self->functions.items[index];
}

static void
add_jit_frames (TfNative *self, const TfBinary *binary, TfText symbol)
{
  TfFunctions *functions = &self->reader->recording->functions;

  for (bool is_inlined = false, is_last = false; !is_last; is_inlined = true)
    {
      TfText name = tf_perf_take_inliner (&symbol);
      uint32_t function;

      is_last = name.length == 0;
      function = tf_functions_add (functions, is_last ? symbol : name, tf_text (binary->path));
      functions->list.items[function].is_inlined |= is_inlined;
      tf_vector_push (&self->frames, function);
    }
}

/* An address costs a frame of its own, so it is kept only if something can be made of it. */
static void
add_site (TfNative *self, const TfBinary *binary, uint32_t function, TfSite site)
{
  uint32_t frame = function;

  site.locator = binary->lines;
  if (site.locator != NULL && (binary->has_lines || self->reader->settings->splits_unknown))
    frame = tf_recording_add_site (self->reader->recording, function, site);
  tf_vector_push (&self->frames, frame);
}

static void
add_elf_frames (TfNative *self, const TfBinary *binary, const TfSymbol *symbol, uint64_t address)
{
  TfRecording *recording = self->reader->recording;
  uint32_t function = add_function (self, binary, symbol->name);

  add_site (self, binary, function,
            (TfSite){ .address = address,
                      .function_start = symbol->start,
                      .function_size = symbol->size });
  if (!binary->has_lines || !self->reader->settings->shows_inlined)
    return;

  tf_lines_list_scopes (binary->lines, address, &self->scopes);
  for (size_t i = 1; i < self->scopes.length; i++)
    {
      TfScope scope = self->scopes.items[i];

      if (scope.symbol == NULL)
        continue;
      function = add_function (self, binary, scope.symbol);
      recording->functions.list.items[function].is_inlined = true;
      if (scope.position.file != NULL)
        tf_functions_set_file (&recording->functions, function, tf_text (scope.position.file));
      tf_vector_push (&self->frames,
                      tf_recording_add_frame (recording, function, scope.position.line));
    }
}

static bool
is_file (const TfBinary *binary)
{
  return binary->kind == TF_BINARY_ELF || binary->kind == TF_BINARY_VDSO;
}

/* Returns whether there is a symbol. */
static bool
add_frames (TfNative *self, TfBinary *binary, uint64_t location, bool is_return)
{
  TfBinary *with_symbols = binary->kind == TF_BINARY_KERNEL_MODULE && self->kernel != NULL
                               ? self->kernel
                               : binary;

  uint64_t address = location;
  const TfSymbol *symbol;

  tf_binary_load (with_symbols, self->machine);
  if (is_file (binary) && !tf_binary_translate (binary, location, &address))
    return false;

  /* After another boot, the kernel's modules are anywhere. */
  if (with_symbols != binary && with_symbols->shift != 0)
    return false;
  if (binary->kind == TF_BINARY_NAMED)
    {
      add_jit_frames (self, binary, tf_text (binary->path));
      return true;
    }
  symbol = tf_symbol_table_look_up (&with_symbols->symbols, address + with_symbols->shift);
  if (symbol == NULL)
    return false;

  if (is_file (binary))
    add_elf_frames (self, binary, symbol, address - is_return);
  else
    add_jit_frames (self, binary, tf_text (symbol->name));
  return true;
}

static void
add_unknown_frame (TfNative *self, const TfBinary *binary, uint64_t location, bool is_return)
{
  TfFunctions *functions = &self->reader->recording->functions;
  const TfAddressRange *range = NULL;
  uint64_t address = 0;

  if (self->reader->settings->splits_unknown && tf_binary_translate (binary, location, &address))
    range = tf_address_ranges_find (&binary->functions, address - is_return);

  if (range == NULL)
    tf_vector_push (&self->frames, tf_functions_add_unknown (functions, tf_text (binary->path)));
  else
    add_site (self, binary,
              tf_functions_add_nameless (functions, tf_text (binary->path), range->start),
              (TfSite){ .address = address - is_return,
                        .function_start = range->start,
                        .function_size = range->end - range->start });
}

static Run
resolve (TfNative *self, Module *module, uint64_t location, bool is_return)
{
  uint32_t index;

  if (G_UNLIKELY (module->may_have_grown) && tf_binary_reload_map (module->binary, self->machine))
    {
      tf_keys_clear (&module->addresses);
      module->runs.length = 0;
    }
  module->may_have_grown = false;

  index = tf_keys_add (&module->addresses, location << 1 | is_return);
  if (index == module->runs.length)
    {
      Run run = { .first = (uint32_t) self->frames.length };

      run.is_unknown = !add_frames (self, module->binary, location, is_return);
      if (run.is_unknown)
        add_unknown_frame (self, module->binary, location, is_return);
      run.count = (uint32_t) self->frames.length - run.first;
      tf_vector_push (&module->runs, run);
    }
  return module->runs.items[index];
}

/* @step is still the one before in all but its call. */
static Step
take_step (TfNative *self, Step step)
{
  TfRecording *recording = self->reader->recording;
  Module *module;
  Run run;

  step.is_unknown = false;
  if (step.module == TF_NONE)
    {
      step.stack = tf_tree_add_child (&recording->stacks, step.stack,
                                      tf_functions_add_unknown (&recording->functions,
                                                                TF_TEXT ("")));
      return step;
    }

  module = &self->modules.items[step.module];
  run = resolve (self, module, step.location, step.is_return);
  for (uint32_t i = 0; i < run.count; i++)
    step.stack = tf_tree_add_child (&recording->stacks, step.stack,
                                    self->frames.items[run.first + i]);
  step.is_unknown = run.is_unknown;
  if (run.is_unknown && module->binary->symbols.symbols.length == 0)
    step.nameless = step.module;
  return step;
}

static inline uint64_t
locate (TfChainEntry call)
{
  if (call.mapping == NULL || !is_file (call.mapping->binary))
    return call.address;
  return call.address - call.mapping->start + call.mapping->offset;
}

static uint32_t
add_single_call (TfNative *self, Step step)
{
  step.nameless = TF_NONE;
  step = take_step (self, step);
  if (step.nameless != TF_NONE)
    self->modules.items[step.nameless].n_unknown++;
  self->n_stacks++;
  return step.stack;
}

uint32_t
tf_native_add_call (TfNative *self, uint32_t caller, TfChainEntry call)
{
  return add_single_call (self, (Step){
                                    .module = call.mapping != NULL ? call.mapping->tag : TF_NONE,
                                    .location = locate (call),
                                    .is_return = call.is_return,
                                    .stack = caller,
                                });
}

uint32_t
tf_native_add_relative_call (TfNative *self, uint32_t caller, const TfMapping *mapping,
                             uint64_t address)
{
  tf_binary_find (mapping->binary, self->machine);
  return add_single_call (self, (Step){
                                    .module = mapping->tag,
                                    .location = tf_binary_find_offset (mapping->binary, address),
                                    .stack = caller,
                                });
}

/* Most of a stack is usually that of the sample before, which saves looking it up. */
uint32_t
tf_native_add_stack (TfNative *self, const TfCallChain *calls)
{
  Step step = { .stack = TF_ROOT, .nameless = TF_NONE };
  uint32_t blamed;

  for (size_t depth = 0; depth < calls->length; depth++)
    {
      TfChainEntry call = calls->items[calls->length - 1 - depth];
      const Step *last = depth < self->steps.length ? &self->steps.items[depth] : NULL;

      step.module = call.mapping != NULL ? call.mapping->tag : TF_NONE;
      step.location = locate (call);
      step.is_return = call.is_return;
      if (last != NULL && last->module == step.module && last->location == step.location &&
          last->is_return == step.is_return)
        step = *last;
      else
        {
          step = take_step (self, step);
          self->steps.length = depth;
          tf_vector_push (&self->steps, step);
        }
    }

  /* A stripped C library has a nameless frame under nearly every stack, which hides nothing. */
  blamed = step.is_unknown ? step.module : step.nameless;
  if (blamed != TF_NONE)
    self->modules.items[blamed].n_unknown++;
  self->n_stacks++;
  return step.stack;
}

void
tf_native_expect_change (TfNative *self)
{
  for (size_t i = 0; i < self->modules.length; i++)
    self->modules.items[i].may_have_grown = self->modules.items[i].binary->kind == TF_BINARY_JIT;
}

void
tf_native_forget_stacks (TfNative *self)
{
  self->steps.length = 0;
}

void
tf_native_finish (TfNative *self)
{
  TfBinaryUses uses = { 0 };

  for (size_t i = 0; i < self->modules.length; i++)
    if (self->modules.items[i].runs.length > 0)
      tf_vector_push (&uses, (TfBinaryUse){ self->modules.items[i].binary,
                                            self->modules.items[i].n_unknown });
  tf_report_binaries (self->reader, &uses, self->kernel, self->n_stacks);
  tf_vector_clear (&uses);
}
