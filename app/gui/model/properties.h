/* Helpers for objects that have properties, and for those that listen to them. */

#pragma once

#include <glib-object.h>

#define TF_PARAM_READABLE (G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)
#define TF_PARAM_READWRITE (TF_PARAM_READABLE | G_PARAM_WRITABLE)

/* Calls @callback with @listener as its first argument: once now, and then whenever one of the
 * named properties of @source changes, for as long as @listener lives. */
void tf_object_watch (void *source, GCallback callback, void *listener, const char *first_property,
                      ...) G_GNUC_NULL_TERMINATED;

/* The same for whichever object is the target of @group, which has had none yet. It also calls
 * @callback when the target changes, but not now. */
void tf_signal_group_watch (GSignalGroup *group, GCallback callback, void *listener,
                            const char *first_property, ...) G_GNUC_NULL_TERMINATED;

/* Remembers the values that an object's properties had when its listeners last heard of them. Many
 * properties, such as "working", are computed from several fields. An object calls
 * tf_notifier_notify_changes() after it has changed any of those, and so neither forgets a
 * notification nor sends one too many. */
typedef struct TfNotifier TfNotifier;

/* @object owns the notifier. @specs is borrowed. Boxed values other than lists of strings are
 * compared by address, so they must be shared by reference. */
TfNotifier *tf_notifier_new (GObject *object, GParamSpec *const *specs, size_t n_specs);
void tf_notifier_free (TfNotifier *notifier);

/* Notifies each property whose value has changed, in the order of the specs. */
void tf_notifier_notify_changes (TfNotifier *notifier);
