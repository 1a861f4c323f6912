/* The window's command line. */

#pragma once

#include "follow/follow.h"
#include "gui/model/examples.h"
#include "gui/model/view-kind.h"
#include "options/options.h"
#include "receive/listening.h"

typedef struct {
  TfOptions *options;
  TfViewKind view_kind;
  char *function;           /* or NULL */
  GStrv inputs;             /* or NULL */
  const TfExample *example; /* or NULL */
  TfFollowOptions following;
  int64_t duration;
  gboolean receives;
  TfListenSettings listening;
  char *address; /* which that borrows */
  char *reply;   /* the help or the version, if that is all that was asked for */
} TfInvocation;

/* @arguments start with the program's name. */
TfInvocation *tf_invocation_parse (char **arguments, GError **error);
void tf_invocation_free (TfInvocation *invocation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfInvocation, tf_invocation_free)
