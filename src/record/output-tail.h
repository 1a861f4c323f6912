/* Catches what a recorded command prints, and keeps only the end. It is a file in memory and no
 * pipe, so the command never waits for a reader, which would show in its profile. */

#pragma once

/* Returns a descriptor, or -1. */
int tf_output_tail_open (void);

/* Frees all but the end. Call it now and then. */
void tf_output_tail_trim (int fd);

/* The last lines as clean text, for the caller to free. */
char *tf_output_tail_read (int fd);
