/* The binaries that a recording's addresses lie in, and what was found to name them. */

#pragma once

#include "base/names.h"
#include "base/vector.h"

typedef enum {
  TF_MODULE_PROGRAM, /* or a library */
  TF_MODULE_KERNEL,
  TF_MODULE_JIT,
} TfModuleKind;

typedef enum {
  TF_SUPPLY_NOTHING,
  TF_SUPPLY_OTHER_BUILD,
  TF_SUPPLY_EXPORTED_SYMBOLS,
  TF_SUPPLY_SYMBOLS,
  TF_SUPPLY_LINES, /* and symbols */
} TfSymbolSupply;

/* What is unknown or was not found is empty. */
typedef struct {
  const char *path; /* as it was recorded */
  const char *build_id;
  const char *binary;
  const char *debug_file;
  TfModuleKind kind;
  TfSymbolSupply supply;
  bool is_missed; /* so many samples lack a name that it is worth a warning */
} TfModule;

typedef struct {
  TF_VECTOR (TfModule) list;
  TfKeys keys;
  TfNames texts;
} TfModules;

/* Copies the texts, which may be NULL. A module is known by its path and its build id. */
void tf_modules_add (TfModules *modules, TfModule module);
void tf_modules_clear (TfModules *modules);

bool tf_modules_are_missed (const TfModules *modules);

/* Returns the base names that several builds go by, for the caller to clear. */
TfNames tf_modules_list_rebuilt (const TfModules *modules);

/* Translated. */
const char *tf_module_describe_supply (const TfModule *module);
