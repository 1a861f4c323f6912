/* Reads the elements of a JSON file on several threads. The reader finds their boundaries and adds
 * them; batches of them are read by readers of their own, which it absorbs in order. */

#pragma once

#include "import/reader.h"
#include "io/json-scan.h"
#include "io/json.h"

/* Reads @element, which starts at the byte @position, into @reader's recording and faults. It must
 * use nothing else of @reader. */
typedef void (*TfElementFunc) (TfReader *reader, TfJsonParser *parser, TfText element,
                               size_t position);

typedef struct TfElements TfElements;

TfElements *tf_elements_new (TfReader *reader, TfElementFunc read);
void tf_elements_add (TfElements *elements, TfText element, size_t position);

/* Returns when all that was added is in the reader's recording. */
void tf_elements_flush (TfElements *elements);
void tf_elements_free (TfElements *elements);

/* For recognising a format by finding something in the head. */
static inline TfRecognition
tf_recognition_from_json (TfJsonStatus status, bool is_all)
{
  if (status == TF_JSON_PARTIAL && !is_all)
    return TF_RECOGNITION_NEED_MORE;
  return status == TF_JSON_FOUND ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}
