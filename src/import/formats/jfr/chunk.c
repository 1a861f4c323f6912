#include "import/formats/jfr/chunk.h"

#include "import/formats/jfr/encoding.h"

/* The JDK's types are nested a few levels deep. A type that contains itself would never end. */
#define MAX_DEPTH 16

/* To find a field is to walk over those before it, and a constant is walked at each use. Real
 * chunks are walked a few times over. */
#define MAX_WALKS 30

#define MAX_SEARCHED_FIELDS 16

enum {
  EVENT_METADATA,
  EVENT_CHECKPOINT,
};

typedef enum {
  KIND_COMPOSITE,
  KIND_BYTE,
  KIND_SHORT,
  KIND_INT,
  KIND_LONG,
  KIND_FLOAT,
  KIND_DOUBLE,
  KIND_STRING,
} Kind;

typedef struct TfJfrField {
  const char *name;
  uint64_t type_id;
  const struct TfJfrType *type; /* NULL if there is no such type */
  bool is_reference;
  bool is_list;
} Field;

typedef struct TfJfrType {
  const char *name;
  Kind kind;
  TF_VECTOR (Field) fields;
  TfKeys keys;
  TF_VECTOR (TfText) constants;
} Type;

struct TfJfrChunk {
  GPtrArray *strings; /* of the metadata */
  TfKeys string_places;
  TF_VECTOR (TfText) decoded; /* the string at each of those */
  TfKeys type_ids;
  TF_VECTOR (Type) types;
  int64_t bytes_to_walk;
  bool is_damaged;
};

/* An element of the metadata, as far as it matters. */
typedef struct {
  const char *tag;
  Field field;
  uint64_t id;
  uint64_t n_children;
} Element;

static Type *
find_type (const TfJfrChunk *self, uint64_t id)
{
  uint32_t index = tf_keys_find (&self->type_ids, id);

  return index != TF_NONE ? &self->types.items[index] : NULL;
}

static Kind
find_kind (const char *name)
{
  static const struct {
    const char *name;
    Kind kind;
  } kinds[] = {
    { "boolean", KIND_BYTE }, { "byte", KIND_BYTE },     { "char", KIND_SHORT },
    { "short", KIND_SHORT },  { "int", KIND_INT },       { "long", KIND_LONG },
    { "float", KIND_FLOAT },  { "double", KIND_DOUBLE }, { "java.lang.String", KIND_STRING }
  };

  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (name, kinds[i].name))
      return kinds[i].kind;
  return KIND_COMPOSITE;
}

static const char *
take_listed_string (const TfJfrChunk *self, TfBytes *bytes)
{
  uint64_t index = tf_jfr_take_varint (bytes);

  return index < self->strings->len ? self->strings->pdata[index] : "";
}

static Element
take_element (const TfJfrChunk *self, TfBytes *bytes)
{
  Element element = { .tag = take_listed_string (self, bytes), .field = { "" } };

  for (uint64_t count = tf_jfr_take_varint (bytes); count > 0 && !bytes->is_overrun; count--)
    {
      const char *key = take_listed_string (self, bytes);
      const char *value = take_listed_string (self, bytes);

      if (g_str_equal (key, "name"))
        element.field.name = value;
      else if (g_str_equal (key, "id"))
        element.id = g_ascii_strtoull (value, NULL, 10);
      else if (g_str_equal (key, "class"))
        element.field.type_id = g_ascii_strtoull (value, NULL, 10);
      else if (g_str_equal (key, "constantPool"))
        element.field.is_reference = g_str_equal (value, "true");
      else if (g_str_equal (key, "dimension"))
        element.field.is_list = g_str_equal (value, "1");
    }
  element.n_children = (uint32_t) tf_jfr_take_varint (bytes);
  return element;
}

/* Elements stand before their children, so a field belongs to the class before it. */
static void
read_metadata (TfJfrChunk *self, TfBytes bytes)
{
  for (int i = 0; i < 3; i++)
    tf_jfr_take_varint (&bytes);
  for (uint64_t count = tf_jfr_take_varint (&bytes); count > 0 && !bytes.is_overrun; count--)
    g_ptr_array_add (self->strings, tf_jfr_take_string (&bytes));

  for (uint64_t n_left = 1; n_left > 0 && !bytes.is_overrun; n_left--)
    {
      Element element = take_element (self, &bytes);

      n_left += element.n_children;
      if (g_str_equal (element.tag, "class") &&
          tf_keys_add (&self->type_ids, element.id) == self->types.length)
        tf_vector_push (&self->types, (Type){ element.field.name, find_kind (element.field.name) });
      else if (g_str_equal (element.tag, "field") && self->types.length > 0)
        tf_vector_push (&tf_vector_last (&self->types)->fields, element.field);
    }
  self->is_damaged |= bytes.is_overrun;

  for (size_t i = 0; i < self->types.length; i++)
    for (size_t j = 0; j < self->types.items[i].fields.length; j++)
      self->types.items[i].fields.items[j].type =
          find_type (self, self->types.items[i].fields.items[j].type_id);
}

static TfJfrList
take_list (const Field *field, TfBytes bytes)
{
  uint64_t count = field->is_list ? tf_jfr_take_varint (&bytes) : 1;

  return (TfJfrList){ field, count, bytes };
}

static void
skip_primitive (Kind kind, TfBytes *bytes)
{
  if (kind == KIND_STRING)
    tf_jfr_skip_string (bytes);
  else if (kind == KIND_BYTE)
    tf_bytes_take (bytes, 1);
  else if (kind == KIND_FLOAT || kind == KIND_DOUBLE)
    tf_bytes_take (bytes, kind == KIND_FLOAT ? sizeof (float) : sizeof (double));
  else
    tf_jfr_take_varint (bytes);
}

/* Skips @count items of @field. Every value takes up a byte at least, or it counts as an overrun;
 * that bounds the work. */
static void
skip_items (const Field *field, uint64_t count, TfBytes *bytes)
{
  struct {
    const Field *field;
    uint64_t count;
    size_t next; /* among the fields of the current item */
  } levels[MAX_DEPTH] = { { field, count } }, *level = levels;

  while (!bytes->is_overrun && (level->count > 0 || level > levels))
    {
      const Type *type = level->field->type;

      if (level->count == 0)
        level--;
      else if (level->field->is_reference || (type != NULL && type->kind != KIND_COMPOSITE))
        {
          skip_primitive (level->field->is_reference ? KIND_LONG : type->kind, bytes);
          level->count--;
        }
      else if (type == NULL || type->fields.length == 0 || level == &levels[MAX_DEPTH - 1])
        tf_bytes_take (bytes, UINT64_MAX);
      else if (level->next == type->fields.length)
        {
          level->next = 0;
          level->count--;
        }
      else
        {
          const Field *inner = &type->fields.items[level->next++];

          level++;
          level->field = inner;
          level->count = inner->is_list ? tf_jfr_take_varint (bytes) : 1;
          level->next = 0;
        }
    }
}

static void
read_checkpoint (TfJfrChunk *self, TfBytes bytes)
{
  for (int i = 0; i < 3; i++)
    tf_jfr_take_varint (&bytes);
  tf_bytes_take (&bytes, 1);

  for (uint64_t n_pools = tf_jfr_take_varint (&bytes); n_pools > 0 && !bytes.is_overrun; n_pools--)
    {
      Type *type = find_type (self, tf_jfr_take_varint (&bytes));

      for (uint64_t count = tf_jfr_take_varint (&bytes); count > 0 && !bytes.is_overrun; count--)
        {
          uint64_t key = tf_jfr_take_varint (&bytes);
          TfText start = bytes.rest;

          skip_items (&(Field){ .type = type }, 1, &bytes);
          if (type != NULL && !bytes.is_overrun &&
              tf_keys_add (&type->keys, key) == type->constants.length)
            tf_vector_push (&type->constants, start);
        }
    }
  self->is_damaged |= bytes.is_overrun;
}

static bool
take_event (TfText *events, uint64_t *type_id, TfBytes *body)
{
  TfBytes bytes = { .rest = *events };
  uint64_t size = tf_jfr_take_varint (&bytes);

  *type_id = tf_jfr_take_varint (&bytes);
  if (bytes.is_overrun || size > events->length || size < events->length - bytes.rest.length)
    return false;
  *events = tf_text_skip (*events, size);
  *body = (TfBytes){ .rest = tf_text_between (bytes.rest.data, events->data) };
  return true;
}

TfJfrChunk *
tf_jfr_chunk_new (TfText events)
{
  TfBytes metadata = { 0 };
  TfText rest = events;
  TfJfrChunk *self;
  uint64_t type_id;
  TfBytes body;

  while (take_event (&rest, &type_id, &body))
    if (type_id == EVENT_METADATA)
      metadata = body;
  if (metadata.rest.length == 0)
    return NULL;

  self = g_new (TfJfrChunk, 1);
  *self = (TfJfrChunk){ .strings = g_ptr_array_new_with_free_func (g_free),
                        .bytes_to_walk = (int64_t) events.length * MAX_WALKS,
                        .is_damaged = rest.length > 0 };
  read_metadata (self, metadata);
  while (take_event (&events, &type_id, &body))
    if (type_id == EVENT_CHECKPOINT)
      read_checkpoint (self, body);
  return self;
}

void
tf_jfr_chunk_free (TfJfrChunk *self)
{
  for (size_t i = 0; i < self->types.length; i++)
    {
      tf_vector_clear (&self->types.items[i].fields);
      tf_keys_clear (&self->types.items[i].keys);
      tf_vector_clear (&self->types.items[i].constants);
    }
  tf_vector_clear (&self->types);
  tf_keys_clear (&self->type_ids);
  for (size_t i = 0; i < self->decoded.length; i++)
    g_free ((char *) self->decoded.items[i].data);
  tf_vector_clear (&self->decoded);
  tf_keys_clear (&self->string_places);
  g_ptr_array_unref (self->strings);
  g_free (self);
}

bool
tf_jfr_chunk_is_damaged (const TfJfrChunk *self)
{
  return self->is_damaged;
}

bool
tf_jfr_next_event (TfJfrChunk *self, TfText *events, TfJfrValue *event)
{
  uint64_t type_id;
  TfBytes body;

  while (take_event (events, &type_id, &body))
    {
      *event = (TfJfrValue){ type_id > EVENT_CHECKPOINT ? find_type (self, type_id) : NULL,
                             body.rest };
      if (event->type != NULL)
        return true;
    }
  return false;
}

const char *
tf_jfr_get_type_name (TfJfrValue value)
{
  return value.type->name;
}

TfJfrList
tf_jfr_get_list (TfJfrChunk *self, TfJfrValue value, const char *field)
{
  TfBytes bytes = { .rest = value.bytes };

  for (size_t i = 0; value.type != NULL && i < value.type->fields.length; i++)
    {
      TfJfrList list = take_list (&value.type->fields.items[i], bytes);

      if (list.bytes.is_overrun || self->bytes_to_walk < 0)
        {
          self->is_damaged = true;
          break;
        }
      if (g_str_equal (list.field->name, field))
        return list;
      skip_items (list.field, list.count, &list.bytes);
      self->bytes_to_walk -= (int64_t) (bytes.rest.length - list.bytes.rest.length);
      bytes = list.bytes;
    }
  return (TfJfrList){ 0 };
}

static TfJfrValue
find_constant (const Type *type, uint64_t key)
{
  uint32_t index = type != NULL ? tf_keys_find (&type->keys, key) : TF_NONE;

  return index != TF_NONE ? (TfJfrValue){ type, type->constants.items[index] } : (TfJfrValue){ 0 };
}

static TfJfrValue
get_first (TfJfrList list)
{
  if (list.count == 0 || list.bytes.is_overrun)
    return (TfJfrValue){ 0 };
  return list.field->is_reference
             ? find_constant (list.field->type, tf_jfr_take_varint (&list.bytes))
             : (TfJfrValue){ list.field->type, list.bytes.rest };
}

bool
tf_jfr_list_next (TfJfrChunk *self, TfJfrList *list, TfJfrValue *item)
{
  if (list->count == 0)
    return false;
  *item = get_first (*list);
  skip_items (list->field, 1, &list->bytes);
  list->count--;
  self->is_damaged |= list->bytes.is_overrun;
  return !list->bytes.is_overrun;
}

TfJfrValue
tf_jfr_get (TfJfrChunk *self, TfJfrValue value, const char *field)
{
  return get_first (tf_jfr_get_list (self, value, field));
}

static int64_t
decode_integer (TfJfrList list)
{
  Kind kind;

  if (list.count == 0 || list.field->type == NULL)
    return 0;
  kind = list.field->is_reference ? KIND_LONG : list.field->type->kind;
  if (kind == KIND_BYTE)
    return (int64_t) tf_bytes_take_number (&list.bytes, 1);
  if (kind == KIND_INT)
    return (int32_t) tf_jfr_take_varint (&list.bytes);
  return kind == KIND_LONG || kind == KIND_SHORT ? (int64_t) tf_jfr_take_varint (&list.bytes) : 0;
}

int64_t
tf_jfr_get_number (TfJfrChunk *self, TfJfrValue value, const char *field)
{
  return decode_integer (tf_jfr_get_list (self, value, field));
}

static TfText
decode_string (TfJfrChunk *self, TfJfrValue string)
{
  TfBytes bytes = { .rest = string.bytes };
  uint32_t index;

  if (string.type != NULL && tf_bytes_take_number (&bytes, 1) == TF_JFR_STRING_CONSTANT)
    string = find_constant (string.type, tf_jfr_take_varint (&bytes));
  if (string.type == NULL || string.type->kind != KIND_STRING)
    return TF_TEXT ("");

  index = tf_keys_add (&self->string_places, GPOINTER_TO_SIZE (string.bytes.data));
  if (index == self->decoded.length)
    tf_vector_push (&self->decoded,
                    tf_text (tf_jfr_take_string (&(TfBytes){ .rest = string.bytes })));
  return self->decoded.items[index];
}

TfText
tf_jfr_get_string (TfJfrChunk *self, TfJfrValue value, const char *field)
{
  return decode_string (self, tf_jfr_get (self, value, field));
}

/* Returns false for what is made of several values. */
static bool
decode_plain (TfJfrChunk *self, TfJfrList list, TfValue *value)
{
  const Type *type = list.field->type;

  if (type == NULL || list.field->is_list || type->kind == KIND_COMPOSITE ||
      (list.field->is_reference && type->kind != KIND_STRING))
    return false;

  if (type->kind == KIND_STRING)
    *value = tf_value_from_text (decode_string (self, get_first (list)));
  else if (type->kind == KIND_FLOAT)
    *value = tf_value_from_real (tf_jfr_take_float (&list.bytes));
  else if (type->kind == KIND_DOUBLE)
    *value = tf_value_from_real (tf_jfr_take_double (&list.bytes));
  else if (g_str_equal (type->name, "boolean"))
    *value = tf_value_from_boolean (decode_integer (list) != 0);
  else
    *value = tf_value_from_integer (decode_integer (list));
  return true;
}

void
tf_jfr_foreach_field (TfJfrChunk *self, TfJfrValue event, TfJfrFieldFunc function, void *data)
{
  TfBytes bytes = { .rest = event.bytes };

  for (size_t i = 0; i < event.type->fields.length && !bytes.is_overrun; i++)
    {
      TfJfrList list = take_list (&event.type->fields.items[i], bytes);
      TfValue value;

      bytes = list.bytes;
      skip_items (list.field, list.count, &bytes);
      if (!bytes.is_overrun && decode_plain (self, list, &value))
        function (list.field->name, value, data);
    }
}

/* The fields that matter come first, and a type may declare any number of them. */
bool
tf_jfr_has_field (TfJfrValue value, const char *field)
{
  for (size_t i = 0; i < MIN (value.type->fields.length, MAX_SEARCHED_FIELDS); i++)
    if (g_str_equal (value.type->fields.items[i].name, field))
      return true;
  return false;
}

const char *
tf_jfr_find_type_name (const TfJfrChunk *self, uint64_t id)
{
  return find_type (self, id) != NULL ? find_type (self, id)->name : NULL;
}

bool
tf_jfr_has_constant (TfJfrChunk *self, const char *name, const char *field, const char *text)
{
  for (size_t i = 0; i < self->types.length; i++)
    {
      const Type *type = &self->types.items[i];

      for (size_t j = 0; j < type->constants.length && g_str_equal (type->name, name); j++)
        if (g_str_equal (tf_jfr_get_string (self, (TfJfrValue){ type, type->constants.items[j] },
                                            field)
                             .data,
                         text))
          return true;
    }
  return false;
}
