/* The table of input formats, which format-table.h and format-table.c each expand. A row names the
 * TfFormat called tf_format_NAME that a file in formats/ defines.
 *
 * Formats are tried in this order, so the stricter a format's test is, the earlier it stands. */

TF_FORMAT (perf_data)
TF_FORMAT (simpleperf)
TF_FORMAT (jfr)
TF_FORMAT (sysprof)
TF_FORMAT (trace_event)
TF_FORMAT (speedscope)
TF_FORMAT (cpuprofile)
TF_FORMAT (heapprofile)
TF_FORMAT (firefox)
TF_FORMAT (dhat)
TF_FORMAT (otlp)
TF_FORMAT (otlp_binary)
TF_FORMAT (perfetto)
TF_FORMAT (zipkin)
TF_FORMAT (jaeger)
TF_FORMAT (hpl)
TF_FORMAT (flamegraph_svg)
TF_FORMAT (flamegraph_html)
TF_FORMAT (heaptrack)
TF_FORMAT (massif)
TF_FORMAT (perf_script)
TF_FORMAT (stack_counts)
TF_FORMAT (folded)
TF_FORMAT (pprof)
