#include "query/module-map.h"

#include "model/quantity.h"

/* No more of a path's folders than this are compared. */
#define MAX_PARTS 32

enum {
  OTHER,
  BASE,
  N_INPUTS
};

typedef struct {
  bool is_in[N_INPUTS];
  bool is_matched;
} Module;

typedef struct {
  TfModuleMap *map;
  TF_VECTOR (Module) modules; /* for each of the map's paths */
  TfKeys occurrences;         /* pairs of a module and a file that has it, of either input */
  uint32_t n_files;
} Matching;

/* The modules whose paths have one ending. */
typedef struct {
  uint32_t first_unmatched[N_INPUTS];
  bool is_ambiguous; /* a file has two of them */
} Group;

typedef struct {
  TfNames endings;
  TF_VECTOR (Group) groups;  /* for each of those */
  uint32_t *group_of_module; /* TF_NONE if its path is too short */
} Grouping;

static TfText
get_path (const Matching *matching, uint32_t module)
{
  return matching->map->paths.texts.items[module];
}

/* Returns the module of each function, for the caller to free. */
static uint32_t *
add_modules (Matching *matching, const TfFunctions *functions, int input)
{
  uint32_t *modules = g_new (uint32_t, tf_functions_get_count (functions) + 1);

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      uint32_t module = tf_names_add (&matching->map->paths,
                                      tf_functions_get (functions, i)->module);

      if (module >= matching->modules.length)
        {
          tf_vector_push (&matching->modules, (Module){ 0 });
          tf_vector_push (&matching->map->matches, module);
        }
      matching->modules.items[module].is_in[input] = true;
      modules[i] = module;
    }
  return modules;
}

/* The samples of a file follow each other, so each stack is walked once for each file that has it.
 */
static void
add_occurrences (Matching *matching, const TfRecording *recording, const uint32_t *modules)
{
  const TfTree *stacks = &recording->stacks;
  g_autofree uint32_t *last_file = tf_ids_new_unset (tf_tree_get_size (stacks));

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      uint32_t file = matching->n_files + recording->samples.items[i].file;

      for (uint32_t stack = recording->samples.items[i].stack;
           stack != TF_ROOT && last_file[stack] != file; stack = tf_tree_get_parent (stacks, stack))
        {
          uint32_t function = tf_recording_get_frame_function (recording,
                                                               tf_tree_get_key (stacks, stack));

          tf_keys_add (&matching->occurrences, tf_key_from_pair (modules[function], file));
          last_file[stack] = file;
        }
    }
  matching->n_files += (uint32_t) recording->files.length;
}

/* The last @n_parts of @path, or an empty text if it has fewer. */
static TfText
get_ending (TfText path, unsigned n_parts)
{
  TfText folder = path;

  for (unsigned i = 1; i < n_parts; i++)
    {
      size_t length = tf_text_after_last (folder, '/').length;

      if (length == folder.length)
        return TF_TEXT ("");
      folder = tf_text_drop (folder, length + 1);
    }
  return tf_text_between (tf_text_after_last (folder, '/').data, tf_text_end (path));
}

static void
add_to_group (Grouping *grouping, const Matching *matching, uint32_t id, TfText ending)
{
  const Module *module = &matching->modules.items[id];
  uint32_t index = tf_names_add (&grouping->endings, ending);
  uint32_t *first;

  if (index >= grouping->groups.length)
    tf_vector_push (&grouping->groups, (Group){ .first_unmatched = { TF_NONE, TF_NONE } });
  grouping->group_of_module[id] = index;

  first = &grouping->groups.items[index].first_unmatched[module->is_in[BASE] ? BASE : OTHER];
  if (!module->is_matched && *first == TF_NONE)
    *first = id;
}

static Grouping
group_by_ending (const Matching *matching, unsigned n_parts)
{
  Grouping grouping = { .group_of_module = tf_ids_new_unset (matching->modules.length) };
  g_auto (TfKeys) seen = { 0 }; /* pairs of a group and a file */

  for (uint32_t module = 0; module < matching->modules.length; module++)
    {
      TfText ending = get_ending (get_path (matching, module), n_parts);

      if (ending.length > 0)
        add_to_group (&grouping, matching, module, ending);
    }

  for (size_t i = 0; i < matching->occurrences.keys.length; i++)
    {
      uint64_t occurrence = matching->occurrences.keys.items[i];
      uint32_t group = grouping.group_of_module[occurrence >> 32];
      size_t n_seen = seen.keys.length;

      if (group < grouping.groups.length &&
          tf_keys_add (&seen, tf_key_from_pair (group, (uint32_t) occurrence)) < n_seen)
        grouping.groups.items[group].is_ambiguous = true;
    }
  return grouping;
}

static void
grouping_clear (Grouping *grouping)
{
  tf_names_clear (&grouping->endings);
  tf_vector_clear (&grouping->groups);
  g_free (grouping->group_of_module);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grouping, grouping_clear)

static bool
has_unmatched_in_both (const Group *group)
{
  return group->first_unmatched[OTHER] != TF_NONE && group->first_unmatched[BASE] != TF_NONE;
}

static void
match (Matching *matching, uint32_t module, uint32_t representative)
{
  matching->modules.items[module].is_matched = true;
  matching->modules.items[representative].is_matched = true;
  matching->map->matches.items[module] = representative;
  matching->map->is_identity = false;
}

/* An input can have several such modules if it is several runs, each from a folder of its own. */
static void
match_by_ending (Matching *matching, unsigned n_parts)
{
  g_auto (Grouping) grouping = group_by_ending (matching, n_parts);

  for (uint32_t module = 0; module < matching->modules.length; module++)
    {
      const Group *group;

      if (matching->modules.items[module].is_matched ||
          grouping.group_of_module[module] >= grouping.groups.length)
        continue;
      group = &grouping.groups.items[grouping.group_of_module[module]];
      if (!group->is_ambiguous && has_unmatched_in_both (group))
        match (matching, module, group->first_unmatched[OTHER]);
    }
}

/* The path without its last part, and with the slash before that. @path may end in a slash. */
static TfText
get_folder (TfText path)
{
  path = tf_text_drop (path, 1);
  return tf_text_drop (path, tf_text_after_last (path, '/').length);
}

/* Takes the ending that they share off two paths, which leaves the folder that has moved. */
static void
find_moved_folder (TfText *from, TfText *to)
{
  while (from->length > 0 && to->length > 0)
    {
      TfText from_folder = get_folder (*from);
      TfText to_folder = get_folder (*to);

      if (!tf_text_equal (tf_text_skip (*from, from_folder.length),
                          tf_text_skip (*to, to_folder.length)))
        return;
      *from = from_folder;
      *to = to_folder;
    }
}

/* Where folders of the base are in the other input. */
typedef struct {
  TfNames origins;
  TF_VECTOR (TfText) destinations; /* for each of those */
} Moves;

static void
match_by_move (Matching *matching, uint32_t module, const Moves *moves)
{
  TfText path = get_path (matching, module);
  TfText folder = path;
  g_autoptr (GString) moved = g_string_new (NULL);

  for (unsigned i = 0; i < MAX_PARTS && folder.length > 0; i++)
    {
      uint32_t move;
      uint32_t found;

      folder = get_folder (folder);
      move = tf_names_find (&moves->origins, folder);
      if (move >= moves->destinations.length)
        continue;

      g_string_truncate (moved, 0);
      g_string_append_len (moved, moves->destinations.items[move].data,
                           (gssize) moves->destinations.items[move].length);
      g_string_append (moved, path.data + folder.length);
      found = tf_names_find (&matching->map->paths, tf_text (moved->str));
      if (found != TF_NONE && !matching->modules.items[found].is_matched &&
          matching->modules.items[found].is_in[OTHER])
        {
          match (matching, module, found);
          return;
        }
    }
}

/* This settles /v1/util.py against /v2/util.py where there is a db/util.py too. */
static void
match_by_moves (Matching *matching)
{
  Moves moves = { 0 };

  for (uint32_t module = 0; module < matching->modules.length; module++)
    {
      uint32_t representative = matching->map->matches.items[module];
      TfText from = get_path (matching, module);
      TfText to = get_path (matching, representative);

      if (representative == module || !matching->modules.items[module].is_in[BASE])
        continue;
      find_moved_folder (&from, &to);
      if (tf_names_add (&moves.origins, from) == moves.destinations.length)
        tf_vector_push (&moves.destinations, to);
    }

  for (uint32_t module = 0; module < matching->modules.length; module++)
    if (!matching->modules.items[module].is_matched && matching->modules.items[module].is_in[BASE])
      match_by_move (matching, module, &moves);

  tf_names_clear (&moves.origins);
  tf_vector_clear (&moves.destinations);
}

/* Lists the names that each input has an unmatched module of. Returns NULL if there are none. */
static char *
list_undecided (const Matching *matching)
{
  g_auto (Grouping) grouping = group_by_ending (matching, 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t i = 0; i < grouping.groups.length; i++)
    if (has_unmatched_in_both (&grouping.groups.items[i]))
      g_ptr_array_add (names, (void *) grouping.endings.texts.items[i].data);
  return names->len > 0 ? tf_format_list (names) : NULL;
}

TfModuleMap *
tf_module_map_new (const TfRecording *other, const TfRecording *base)
{
  TfModuleMap *map = g_new0 (TfModuleMap, 1);
  Matching matching = { .map = map };
  g_autofree uint32_t *other_modules = add_modules (&matching, &other->functions, OTHER);
  g_autofree uint32_t *base_modules = add_modules (&matching, &base->functions, BASE);
  g_autofree char *undecided = NULL;

  map->is_identity = true;
  for (size_t i = 0; i < matching.modules.length; i++)
    {
      Module *module = &matching.modules.items[i];

      module->is_matched = module->is_in[OTHER] && module->is_in[BASE];
    }

  /* Mostly the equal paths are all that could match, and the samples need not be looked at. */
  undecided = list_undecided (&matching);
  if (undecided != NULL)
    {
      add_occurrences (&matching, other, other_modules);
      add_occurrences (&matching, base, base_modules);
      for (unsigned n_parts = MAX_PARTS; n_parts > 0; n_parts--)
        match_by_ending (&matching, n_parts);
      match_by_moves (&matching);
      map->undecided = list_undecided (&matching);
    }

  tf_vector_clear (&matching.modules);
  tf_keys_clear (&matching.occurrences);
  return map;
}

void
tf_module_map_free (TfModuleMap *map)
{
  tf_names_clear (&map->paths);
  tf_ids_clear (&map->matches);
  g_free (map->undecided);
  g_free (map);
}

TfText
tf_module_map_get (const TfModuleMap *map, TfText module)
{
  uint32_t id = tf_names_find (&map->paths, module);

  return id != TF_NONE ? map->paths.texts.items[map->matches.items[id]] : module;
}
