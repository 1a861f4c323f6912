/* Turns the Markdown of the manual into labels. It knows what the manual uses: headings,
 * paragraphs, lists, tables, fenced code, and within those, code, emphasis and links. Pictures are
 * left out. */

#pragma once

#include <gtk/gtk.h>

/* Returns a box of the blocks. The label of a heading has its anchor as its name. @on_link handles
 * "activate-link", with @data as its first argument. */
GtkWidget *tf_markdown_render (const char *text, GCallback on_link, void *data);
