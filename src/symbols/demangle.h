/* Turns the symbols of C++ and Rust back into names, with GNU's libiberty. */

#pragma once

#include <stdbool.h>

/* Returns the name, or else a copy of @symbol, for the caller to free. */
char *tf_demangle (const char *symbol, bool has_parameters);
