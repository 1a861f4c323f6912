#include "import/formats/perfetto/message.h"

void
tf_message_read (TfMessage *message, TfText text)
{
  TfField field;

  message->text = text;
  memset (message->has, 0, sizeof message->has);
  while (text.length > 0 && tf_protobuf_next (&text, &field))
    if (field.number < TF_MESSAGE_N_FIELDS)
      {
        message->has[field.number] = true;
        message->fields[field.number] = field;
      }
  message->is_whole = text.length == 0;
}
