#include "requests/operations.h"

const char *
tf_function_get_operation (const TfFunction *function)
{
  TfText name = function->name;
  size_t length = function->module.length;

  if (name.length < length + strlen ("[] ") || name.data[0] != '[' ||
      !tf_text_has_prefix (tf_text_skip (name, length + 1), TF_TEXT ("] ")))
    return NULL;
  return name.data + length + strlen ("[] ");
}

uint32_t
tf_functions_add_operation (TfFunctions *functions, const char *service, const char *operation)
{
  g_autofree char *name = g_strconcat ("[", service, "] ", operation, NULL);

  return tf_functions_add (functions, tf_text (name), tf_text (service));
}

static int
compare_operations (const void *first, const void *second, void *data)
{
  const TfOperation *a = first;
  const TfOperation *b = second;
  int by_service = strcmp (a->service, b->service);

  if (a->n_roots != b->n_roots)
    return TF_COMPARE (b->n_roots, a->n_roots);
  return by_service != 0 ? by_service : strcmp (a->operation, b->operation);
}

TfOperations
tf_operations_list (const TfRecording *input, const TfFunctions *names,
                    const uint32_t *name_of_span)
{
  g_auto (TfKeys) functions = { 0 };
  TfOperations operations = { 0 };

  for (size_t i = 0; i < input->spans.length; i++)
    {
      const TfSpan *span = &input->spans.items[i];
      uint32_t name = name_of_span != NULL ? name_of_span[i] : span->function;
      const TfFunction *function = tf_functions_get (names, name);
      uint32_t index = tf_keys_add (&functions, name);

      if (index >= operations.length)
        tf_vector_push (&operations,
                        (TfOperation){ .service = function->module.data,
                                       .operation = tf_function_get_operation (function),
                                       .function = name });
      operations.items[index].n_spans++;
      operations.items[index].n_roots += !span->has_reference;
    }
  tf_vector_sort (&operations, compare_operations, NULL);
  return operations;
}

void
tf_operations_clear (TfOperations *operations)
{
  tf_vector_clear (operations);
}
