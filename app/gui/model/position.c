#include "gui/model/position.h"

void
tf_position_assign (TfPosition *position, const TfPosition *source)
{
  TfPosition copy = *source;

  copy.zoom_path = tf_path_ref (source->zoom_path);
  copy.selected_path = tf_path_ref (source->selected_path);
  tf_position_clear (position);
  *position = copy;
}

void
tf_position_clear (TfPosition *position)
{
  g_clear_pointer (&position->zoom_path, g_bytes_unref);
  g_clear_pointer (&position->selected_path, g_bytes_unref);
  *position = TF_POSITION_HOME;
}
