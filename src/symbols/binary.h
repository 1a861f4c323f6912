/* Something that a process, or the kernel, ran code from. Its symbols are read when they are first
 * needed. */

#pragma once

#include "model/locator.h"
#include "symbols/debuginfod.h"
#include "symbols/finder.h"
#include "symbols/unwind-ranges.h"

typedef enum {
  TF_BINARY_ELF,
  TF_BINARY_VDSO,
  TF_BINARY_JIT, /* its path is that of the process's map of symbols */
  TF_BINARY_KERNEL,
  TF_BINARY_KERNEL_MODULE,
  TF_BINARY_NAMED, /* code that the kernel made, and that is all one function */
} TfBinaryKind;

/* What is known of the machine that was recorded. */
typedef struct {
  TfSymbolPaths paths;
  bool has_own_kernel; /* it ran the release that runs here, or does not say */
  bool asks_servers;   /* for what is not found here */
  TfDownloadWatch watch;
} TfMachine;

typedef struct {
  /* Set by the owner before anything is loaded. */
  TfBinaryKind kind;
  char *path;
  TfBuildId build_id;
  bool is_deleted;
  char *anchor; /* of the kernel: a symbol, and where it was */
  uint64_t anchor_address;

  /* Set by tf_binary_find(). */
  gsize was_searched_for;
  char *found_path;            /* NULL if there is no usable file */
  char *unwind_table_path;     /* a debug file with .debug_frame, or NULL */
  char *downloaded_debug_file; /* or NULL */
  GError *download_error;
  bool has_other_build;
  TfSegments segments;
  uint64_t base_address;
  int vdso_fd;

  /* Set by tf_binary_load(). */
  gsize is_loaded;
  TfSymbolTable symbols;
  bool is_stripped;
  size_t map_size;
  uint64_t shift;   /* how far the kernel has moved since */
  TfLocator *lines; /* NULL unless it is an ELF file that was found */
  bool has_lines;
  char *debug_path;          /* or NULL */
  TfAddressRanges functions; /* of a stripped file */
} TfBinary;

TfBinary *tf_binary_new (TfBinaryKind kind, TfText path);
void tf_binary_free (TfBinary *binary);

/* These do their work once, and may be called on any thread. The first only finds an ELF file. */
void tf_binary_find (TfBinary *binary, const TfMachine *machine);
void tf_binary_load (TfBinary *binary, const TfMachine *machine);

/* Reads a JIT compiler's map again. Returns whether it has changed. */
bool tf_binary_reload_map (TfBinary *binary, const TfMachine *machine);

/* The address that the symbols of a found ELF file have for an @offset in it. */
bool tf_binary_translate (const TfBinary *binary, uint64_t offset, uint64_t *address);

/* The offset in a found ELF file of the code at @address, which counts from the file's base. An
 * address without code gives an offset without code. */
uint64_t tf_binary_find_offset (const TfBinary *binary, uint64_t address);
