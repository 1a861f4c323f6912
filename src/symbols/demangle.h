/* Turns the symbols of C++ and Rust back into names, with GNU's libiberty. */

#pragma once

#include <stdbool.h>

/* Returns the name, or else a copy of @symbol, for the caller to free. */
char *tf_demangle (const char *symbol, bool has_parameters);

/* Whether the demangled @symbol is that of @function, or of a copy that the compiler has made of it
 * for some of its callers. */
bool tf_symbol_is_of_function (const char *symbol, const char *function);
