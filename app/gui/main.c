/* tailfire: the window. */

#include "base/i18n.h"
#include "gui/application.h"
#include "gui/invocation.h"

#include <stdio.h>

#define EXIT_WRONG_CALL 2

int
main (int argc, char **argv)
{
  g_autoptr (TfApplication) application = NULL;
  g_autoptr (TfInvocation) invocation = NULL;
  g_autoptr (GError) error = NULL;

  tf_i18n_init ();

  /* A running instance parses the arguments again. Help and mistakes need neither it nor a display.
   */
  invocation = tf_invocation_parse (argv, &error);
  if (invocation == NULL)
    {
      fprintf (stderr, "tailfire: %s\n", error->message);
      fprintf (stderr, _ ("Try “%s --help”.\n"), "tailfire");
      return EXIT_WRONG_CALL;
    }
  if (invocation->reply != NULL)
    {
      fputs (invocation->reply, stdout);
      return EXIT_SUCCESS;
    }

  application = tf_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
