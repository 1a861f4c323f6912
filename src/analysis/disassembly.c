#include "analysis/disassembly.h"

#include "symbols/instructions.h"

#define MAX_CODE_SIZE ((uint64_t) 4 * 1024 * 1024)

/* The code of the function in one place of one build. */
typedef struct {
  const TfSite *site; /* any one in it */
  size_t first;       /* among the instructions */
  size_t end;
} Copy;

typedef struct {
  TfDisassembly *disassembly;
  const TfView *view;
  uint32_t function;

  TF_VECTOR (Copy) copies;
  uint64_t code_size;
  uint32_t *instruction_of_site; /* TF_NONE for the sites of other functions */
} Builder;

static void
give_reason (Builder *builder, char *reason)
{
  g_free (builder->disassembly->why_empty);
  builder->disassembly->why_empty = reason;
}

/* Returns NULL, and says why, unless the binary is still the one that was read. */
static TfElfFile *
open_binary (Builder *builder, const TfSite *site)
{
  g_autoptr (TfElfFile) file = tf_elf_file_open (site->locator->binary);
  g_autofree char *build_id = file != NULL ? tf_build_id_to_text (file->build_id) : NULL;
  g_autofree char *name = g_filename_display_name (site->locator->binary);

  builder->code_size += MIN (site->function_size, MAX_CODE_SIZE + 1);
  if (g_strcmp0 (build_id, site->locator->build_id) != 0)
    give_reason (builder,
                 g_strdup_printf (
                     _ ("“%s” has been replaced or removed since the profile was opened."), name));
  else if (!tf_can_decode (file))
    give_reason (builder,
                 g_strdup (_ ("Only the instructions of x86-64 and AArch64 can be shown.")));
  else if (builder->code_size > MAX_CODE_SIZE)
    give_reason (builder, g_strdup (_ ("This function is too large to show its instructions.")));
  else
    return g_steal_pointer (&file);
  return NULL;
}

static void
add_instructions (Builder *builder, const TfSite *site)
{
  TfDisassembly *disassembly = builder->disassembly;
  g_autoptr (TfElfFile) file = open_binary (builder, site);
  g_auto (TfAssembly) assembly = { 0 };

  if (file == NULL)
    return;
  assembly = tf_assembly_new (file, (TfAddressRange){ site->function_start,
                                                      site->function_start + site->function_size });
  for (size_t i = 0; i < assembly.length; i++)
    {
      const TfAssemblyLine *line = &assembly.items[i];

      disassembly->has_unknown |= g_str_has_prefix (line->text, ".byte");
      tf_vector_push (&disassembly->instructions,
                      (TfWeighedInstruction){
                          .address = line->address,
                          .text = tf_names_intern (&disassembly->texts, tf_text (line->text)),
                          .position = site->locator->locate (site->locator, line->address),
                          .starts_copy = i == 0,
                      });
    }
}

/* Each file of a profile has locators of its own, also for the same binary. */
static bool
are_in_one_copy (const TfSite *a, const TfSite *b)
{
  return a->function_start == b->function_start &&
         g_str_equal (a->locator->build_id, b->locator->build_id) &&
         (a->locator->build_id[0] != '\0' || g_str_equal (a->locator->binary, b->locator->binary));
}

static Copy
find_copy (Builder *builder, const TfSite *site)
{
  Copy copy = { .site = site, .first = builder->disassembly->instructions.length };

  for (size_t i = 0; i < builder->copies.length; i++)
    if (are_in_one_copy (builder->copies.items[i].site, site))
      return builder->copies.items[i];

  add_instructions (builder, site);
  copy.end = builder->disassembly->instructions.length;
  tf_vector_push (&builder->copies, copy);
  return copy;
}

/* The site of a call is its last byte. */
static uint32_t
find_instruction (Builder *builder, const TfSite *site)
{
  Copy copy = find_copy (builder, site);
  size_t low = copy.first;
  size_t high = copy.end;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (builder->disassembly->instructions.items[middle].address <= site->address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > copy.first ? (uint32_t) low - 1 : TF_NONE;
}

static void
place_sites (Builder *builder)
{
  const TfRecording *recording = builder->view->recording;

  for (uint32_t i = 0; i < recording->lined_frames.keys.length; i++)
    {
      uint32_t frame = TF_FRAME_HAS_LINE | i;
      const TfSite *site = tf_recording_get_site (recording, frame);
      uint32_t function = tf_recording_get_frame_function (recording, frame);

      if (site != NULL &&
          tf_shape_get_renamed (builder->view->shape, function) == builder->function)
        builder->instruction_of_site[site - recording->sites.items] = find_instruction (builder,
                                                                                        site);
    }
}

static int64_t *
weigh_stacks (const TfView *view, const TfSide *side)
{
  int64_t *weights = g_new0 (int64_t, tf_tree_get_size (&view->recording->stacks));
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (side, &n_selected);

  for (size_t i = 0; i < n_selected; i++)
    if (tf_shape_get_node (view->shape, selected[i].sample) != TF_NONE)
      weights[view->recording->samples.items[selected[i].sample].stack] += selected[i].weight;
  return weights;
}

/* @last_stacks has the stack that was last counted for each instruction. */
static void
add_stack (Builder *builder, uint32_t stack, int64_t weight, bool is_base, uint32_t *last_stacks)
{
  TfDisassembly *disassembly = builder->disassembly;
  const TfRecording *recording = builder->view->recording;
  TfInstructionWeight *sum = is_base ? &disassembly->base_sum : &disassembly->sum;
  bool is_running = true;
  bool is_summed = false;

  for (uint32_t node = stack; node != TF_ROOT; node = tf_tree_get_parent (&recording->stacks, node))
    {
      const TfSite *site = tf_recording_get_site (recording,
                                                  tf_tree_get_key (&recording->stacks, node));
      uint32_t index = site != NULL ? builder->instruction_of_site[site - recording->sites.items]
                                    : TF_NONE;

      if (index != TF_NONE && last_stacks[index] != stack)
        {
          TfWeighedInstruction *instruction = &disassembly->instructions.items[index];
          TfInstructionWeight *own = is_base ? &instruction->base_weight : &instruction->weight;

          last_stacks[index] = stack;
          own->total += weight;
          own->self += is_running ? weight : 0;
          sum->total += is_summed ? 0 : weight;
          sum->self += is_running ? weight : 0;
          is_summed = true;
        }

      /* The code of an inlined call is that of its caller. */
      is_running &= site == NULL && tf_recording_get_function (recording, node)->is_inlined;
    }
}

static void
weigh (Builder *builder, const TfSide *side)
{
  const TfView *view = builder->view;
  g_autofree int64_t *weights = weigh_stacks (view, side);
  g_autofree uint32_t *last_stacks = tf_ids_new_unset (builder->disassembly->instructions.length);

  for (uint32_t stack = TF_ROOT + 1; stack < tf_tree_get_size (&view->recording->stacks); stack++)
    if (weights[stack] > 0)
      add_stack (builder, stack, weights[stack], side == &view->base, last_stacks);
}

static size_t
find_heaviest (const TfDisassembly *disassembly)
{
  const TfWeighedInstruction *items = disassembly->instructions.items;
  size_t heaviest = 0;

  for (size_t i = 1; i < disassembly->instructions.length; i++)
    if (disassembly->sum.self > 0 ? items[i].weight.self > items[heaviest].weight.self
                                  : items[i].weight.total > items[heaviest].weight.total)
      heaviest = i;
  return heaviest;
}

TfDisassembly
tf_disassembly_new (const TfView *view, uint32_t function)
{
  TfDisassembly disassembly = { 0 };
  g_autofree uint32_t *instruction_of_site = tf_ids_new_unset (view->recording->sites.length + 1);
  Builder builder = {
    .disassembly = &disassembly,
    .view = view->parent != NULL ? view->parent : view,
    .function = function,
    .instruction_of_site = instruction_of_site,
  };

  place_sites (&builder);
  tf_vector_clear (&builder.copies);
  if (disassembly.instructions.length == 0)
    {
      if (disassembly.why_empty == NULL)
        disassembly.why_empty = g_strdup (_ (
            "There are no instructions for this frame. It is inlined, or no program or library was found that holds it."));
      return disassembly;
    }

  give_reason (&builder, NULL);
  weigh (&builder, &builder.view->other);
  if (builder.view->is_comparison)
    weigh (&builder, &builder.view->base);
  disassembly.heaviest = find_heaviest (&disassembly);
  return disassembly;
}

void
tf_disassembly_clear (TfDisassembly *disassembly)
{
  tf_vector_clear (&disassembly->instructions);
  g_clear_pointer (&disassembly->why_empty, g_free);
  tf_names_clear (&disassembly->texts);
}
