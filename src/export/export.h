/* The formats that a view can be written in, behind one table. */

#pragma once

#include "render/palette.h"
#include "render/scene.h"

#include <stdio.h>

#define TF_DEFAULT_PICTURE_WIDTH 1200

/* Pictures use them all; other formats at most the title. */
typedef struct {
  const char *title;
  int width;
  bool is_icicle;
  bool is_side_by_side; /* and not one differential graph, if it is a comparison */
  TfScheme scheme;
  TfSceneSettings scene;
  const char *input_words; /* how a shell names the inputs, for a page to show; or NULL */
} TfExportSettings;

typedef struct {
  const char *name;
  const char *description; /* to be translated */
  const char *endings[5];  /* of file names; the first is the one to suggest */
  bool is_picture;
  bool (*write) (FILE *output, TfView *view, const TfExportSettings *settings, GError **error);
} TfExporter;

extern const TfExporter tf_exporter_callgrind;
extern const TfExporter tf_exporter_folded;
extern const TfExporter tf_exporter_html;
extern const TfExporter tf_exporter_pdf;
extern const TfExporter tf_exporter_png;
extern const TfExporter tf_exporter_pprof;
extern const TfExporter tf_exporter_speedscope;
extern const TfExporter tf_exporter_svg;

/* Ends in NULL. */
extern const TfExporter *const tf_exporters[];

/* The first fails with a list of the names. The second returns NULL if the file's name does not
 * tell. */
const TfExporter *tf_exporter_find (const char *name, GError **error);
const TfExporter *tf_exporter_guess (const char *path);

/* Requests are coloured by service, and all else by name. */
TfExportSettings tf_export_get_defaults (const TfView *view);

/* Fails if @path is one of the files that @recording was read from. */
bool tf_export_check_target (const TfRecording *recording, const char *path, GError **error);

/* If it fails or is cancelled, any file at @path stays as it was. */
bool tf_export_to_file (const TfExporter *exporter, const char *path, TfView *view,
                        const TfExportSettings *settings, GCancellable *cancellable,
                        GError **error);
GBytes *tf_export_to_bytes (const TfExporter *exporter, TfView *view,
                            const TfExportSettings *settings, GError **error);
