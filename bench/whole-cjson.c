/* The baseline for JSON: what it costs merely to parse a file whole. */

#include <cJSON.h>
#include <glib.h>

int
main (int argc, char **argv)
{
  g_autofree char *text = NULL;
  gsize length;

  return argc != 2 || !g_file_get_contents (argv[1], &text, &length, NULL) ||
         cJSON_ParseWithLength (text, length) == NULL;
}
