/* Reads what a profiler needs from an ELF file, with libelf. */

#pragma once

#include "symbols/table.h"

#include <libelf.h>

#define TF_MAX_BUILD_ID 20

typedef struct {
  uint8_t bytes[TF_MAX_BUILD_ID]; /* a shorter one is padded with zeros, as perf does */
  uint8_t length;                 /* 0 if there is none */
} TfBuildId;

typedef struct {
  uint64_t offset;
  uint64_t size;
  uint64_t address;
} TfSegment;

typedef TF_VECTOR (TfSegment) TfSegments;

typedef struct {
  char *path;
  int fd;       /* or -1 */
  char *memory; /* its bytes, if it lies inside another file */
  Elf *elf;
  TfBuildId build_id;
} TfElfFile;

TfBuildId tf_build_id_new (TfText bytes);

/* It is empty unless @digits are hexadecimal, and not too many. */
TfBuildId tf_build_id_parse (TfText digits);
bool tf_build_ids_equal (TfBuildId a, TfBuildId b);

/* In hexadecimal, for the caller to free. */
char *tf_build_id_to_text (TfBuildId id);

/* `ab/cdef…`, for the caller to free. */
char *tf_build_id_to_path (TfBuildId id);

/* From the notes of a kernel or a file. */
TfBuildId tf_build_id_find (TfText notes);

/* NULL unless @path, which may be NULL, is a regular ELF file. */
TfElfFile *tf_elf_file_open (const char *path);

/* MiniDebugInfo: the small file of symbols that Fedora packs into a stripped binary. It has those
 * that are not among the dynamic ones. NULL if there is none. */
TfElfFile *tf_elf_file_open_mini_debug_info (const TfElfFile *binary);
void tf_elf_file_free (TfElfFile *file);

/* The loaded segments that hold code. A file of debug information has none. */
TfSegments tf_elf_file_list_code (const TfElfFile *file);

/* The address of its first loaded segment. */
uint64_t tf_elf_file_get_base_address (const TfElfFile *file);

/* Adds the symbols of code in the sections of @type. Returns whether there is such a section. */
bool tf_elf_file_add_symbols (const TfElfFile *file, uint32_t type, TfSymbolTable *table);

/* Adds `NAME@plt` for each stub through which another library is called. */
void tf_elf_file_add_stubs (const TfElfFile *file, TfSymbolTable *table);

bool tf_elf_file_has_section (const TfElfFile *file, const char *name);

/* The content of a section, or an empty text. */
TfText tf_elf_file_get_section (const TfElfFile *file, const char *name);

/* 0 if there is no such section. */
uint64_t tf_elf_file_get_section_address (const TfElfFile *file, const char *name);

/* Its `e_machine`, such as EM_X86_64. */
uint16_t tf_elf_file_get_machine (const TfElfFile *file);

/* Finds where in the file the code at @address is. */
bool tf_elf_file_find_offset (const TfElfFile *file, uint64_t address, uint64_t *offset);

/* The @size bytes of code at @address, which live as long as @file; or an empty text. */
TfText tf_elf_file_get_code (const TfElfFile *file, uint64_t address, uint64_t size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfElfFile, tf_elf_file_free)
