#include "diagnosis/code-gains.h"

#include "model/wait-frames.h"
#include "query/code-kind.h"
#include "requests/operations.h"

/* Returns the node for each stack of the recording; TF_NONE unless its innermost span is of
 * @operation. */
static uint32_t *
add_stacks (TfCodeGains *code, const TfFunction *operation)
{
  const TfTree *stacks = &code->recording->stacks;
  uint32_t *nodes = tf_ids_new_unset (tf_tree_get_size (stacks));

  tf_tree_init (&code->tree);
  for (uint32_t stack = TF_ROOT + 1; stack < tf_tree_get_size (stacks); stack++)
    {
      const TfFunction *function = tf_recording_get_function (code->recording, stack);
      uint32_t caller = nodes[tf_tree_get_parent (stacks, stack)];

      if (tf_function_is (function, operation->name, operation->module))
        nodes[stack] = TF_ROOT;
      else if (caller != TF_NONE && tf_function_get_operation (function) == NULL)
        nodes[stack] =
            tf_tree_add_child (&code->tree, caller,
                               tf_recording_get_frame_function (code->recording,
                                                                tf_tree_get_key (stacks, stack)));
    }

  while (code->gains.length < tf_tree_get_size (&code->tree))
    {
      tf_vector_push (&code->gains, 0);
      tf_vector_push (&code->n_requests, 0);
      tf_vector_push (&code->n_usual, 0);
    }
  return nodes;
}

/* For each request, what turns its time into its part of the gain. */
static double *
weigh_requests (const TfRequestTable *table, const uint8_t *roles, uint32_t endpoint)
{
  TfRankRange rows = tf_endpoint_rows_get_all (table->endpoints.items[endpoint]);
  double *factors = g_new0 (double, table->view->recording->requests.length + 1);
  double n_slow = 0;
  double n_usual = 0;

  for (size_t row = rows.first; row < rows.end; row++)
    {
      n_slow += roles[row] == TF_ROLE_SLOW;
      n_usual += roles[row] == TF_ROLE_USUAL;
    }
  for (size_t row = rows.first; row < rows.end; row++)
    if (roles[row] == TF_ROLE_SLOW || roles[row] == TF_ROLE_USUAL)
      factors[table->rows.items[row].request] = roles[row] == TF_ROLE_SLOW ? 1 / n_slow
                                                                           : -1 / n_usual;
  return factors;
}

static void
add_gains (TfCodeGains *code, const uint32_t *nodes, const double *factors)
{
  for (size_t i = 0; i < code->recording->samples.length; i++)
    {
      const TfSample *sample = &code->recording->samples.items[i];
      uint32_t request = tf_recording_get_request (code->recording, i);
      uint32_t node = nodes[sample->stack];

      if (request == TF_NONE || node == TF_NONE || node == TF_ROOT)
        continue;
      code->gains.items[node] += factors[request] * (double) sample->weight;
      code->n_requests.items[node] += factors[request] > 0;
      code->n_usual.items[node] += factors[request] < 0;
    }
}

/* The packages of Go's own library lie right under its `src`, and have no domain in their paths. */
static bool
is_of_go_library (const TfFunction *function)
{
  g_autofree char *folder = g_strdup_printf ("/src/%.*s/", (int) strcspn (function->name.data, "."),
                                             function->name.data);

  return function->file != NULL && g_str_has_suffix (function->file, ".go") &&
         strstr (function->file, folder) != NULL;
}

int
tf_code_gains_rate (const TfCodeGains *code, uint32_t node)
{
  const TfFunction *function = node != TF_NONE ? tf_code_gains_get_function (code, node) : NULL;

  if (function == NULL || tf_text_has_prefix (function->name, TF_TEXT ("[")) ||
      tf_function_get_code_kind (function) == TF_CODE_KERNEL)
    return 0;
  return tf_function_is_system (function) || is_of_go_library (function) ||
                 tf_text_has_suffix (function->name, TF_TEXT ("@plt"))
             ? 1
             : 2;
}

static TfCodePlace *
find_places (const TfCodeGains *code)
{
  TfCodePlace *places = g_new0 (TfCodePlace, tf_tree_get_size (&code->tree) + 1);

  places[TF_ROOT] = (TfCodePlace){
    .state = TF_NONE,
    .waker = TF_NONE,
    .own = TF_NONE,
    .waker_own = TF_NONE,
  };
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&code->tree); node++)
    {
      const TfFunction *function = tf_code_gains_get_function (code, node);
      TfCodePlace *place = &places[node];
      uint32_t *own;

      *place = places[tf_tree_get_parent (&code->tree, node)];
      own = place->waker != TF_NONE ? &place->waker_own : &place->own;
      if (place->state == TF_NONE &&
          (tf_function_is_waiting (function) || tf_function_is_runnable (function)))
        place->state = node;
      else if (place->state != TF_NONE && place->waker == TF_NONE &&
               tf_function_names_waker (function))
        place->waker = node;
      else if (tf_code_gains_rate (code, node) >= MAX (tf_code_gains_rate (code, *own), 1))
        *own = node;
    }
  return places;
}

TfCodeGains
tf_code_gains_new (const TfRequestTable *table, const uint8_t *roles, uint32_t endpoint,
                   const TfFunction *operation)
{
  TfCodeGains code = { .recording = table->view->recording };
  g_autofree uint32_t *nodes = add_stacks (&code, operation);
  g_autofree double *factors = weigh_requests (table, roles, endpoint);

  add_gains (&code, nodes, factors);
  code.places = find_places (&code);
  return code;
}

void
tf_code_gains_clear (TfCodeGains *code)
{
  tf_tree_clear (&code->tree);
  tf_vector_clear (&code->gains);
  tf_ids_clear (&code->n_requests);
  tf_ids_clear (&code->n_usual);
  g_free (code->places);
}
