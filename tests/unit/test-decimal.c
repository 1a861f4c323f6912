#include "helpers.h"

#include "model/quantity.h"

static void
assert_parses (const char *text, int64_t digits, unsigned decimals)
{
  TfDecimal number;

  g_assert_true (tf_decimal_parse (tf_text (text), &number));
  g_assert_cmpint (number.digits, ==, digits);
  g_assert_cmpuint (number.decimals, ==, decimals);
}

static void
test_parse (void)
{
  assert_parses ("0", 0, 0);
  assert_parses ("6.", 6, 0);
  assert_parses ("31.230", 3123, 2);
  assert_parses ("1.5e+06", 1500000, 0);
  assert_parses ("25E-3", 25, 3);
  assert_parses ("9007199254740993", 9007199254740993, 0);
  assert_parses ("0.12345678901234567891234567890123456789", 123456789012345679, 18);
  assert_parses ("1e-99999999999999999999", 0, 0);
  assert_parses ("1e99999999999999999999", INT64_MAX, 0);
  assert_parses ("123456789012345678901234567890123456789012", INT64_MAX, 0);
}

static void
test_refuse (void)
{
  static const char *const texts[] = { "", ".5", "-1", "1e", "1e+", "12V.43", "1,5", "0x10", "1 " };
  TfDecimal number;

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (tf_decimal_parse (tf_text (texts[i]), &number));
}

static void
assert_fraction (uint64_t numerator, uint64_t denominator, const char *expected)
{
  TfNumberText number = tf_fraction_format (numerator, denominator, 3);

  g_assert_cmpstr (number.text, ==, expected);
}

static void
test_format (void)
{
  assert_fraction (INT64_MAX, 1, "9223372036854775807");
  assert_fraction (6, 3, "2");
  assert_fraction (2, 3, "0.667");
  assert_fraction (101, 100, "1.01");
  assert_fraction (99996, 100000, "1");
  assert_fraction (5, 10000, "0");
  assert_fraction (15, 10000, "0.002");
}

static void
test_amounts (void)
{
  assert_text (tf_format_amount (6.316e8, &(TfMetric){ "cpu-clock", &tf_unit_nanoseconds }),
               "632 ms");
  assert_text (tf_format_amount (999.7, &(TfMetric){ "time", &tf_unit_microseconds }), "1 ms");
  assert_text (tf_format_amount (1.2e9, &(TfMetric){ "alloc", &tf_unit_bytes }), "1.2 GB");
  assert_text (tf_format_amount (4310, &(TfMetric){ "samples", &tf_unit_count }), "4,310 samples");
  assert_text (tf_format_amount (1, &(TfMetric){ "samples", &tf_unit_count }), "1 sample");
  assert_text (tf_format_amount (0.075, &(TfMetric){ "cycles", &tf_unit_count }), "0.075 cycles");
  assert_text (tf_format_percent (1), "100%");
  assert_text (tf_format_percent (0.39), "39.0%");
  assert_text (tf_format_percent (0.00001), "<0.01%");
}

static void
test_metric_units (void)
{
  static const char *const cases[][3] = {
    { "milliseconds", "milliseconds", "1.5 s" },
    { "ms", "milliseconds", "1.5 s" },
    { "Seconds", "seconds", "1,500 s" },
    { "us", "microseconds", "1.5 ms" },
    { "kB", "kilobytes", "1.54 MB" },
    { "bytes", "bytes", "1.5 kB" },
    { "objects", "count", "1,500 m" },
    { "", "count", "1,500 m" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TfMetric metric = { "m", tf_metric_unit_find (tf_text (cases[i][0])) };

      g_assert_cmpstr (metric.unit->name, ==, cases[i][1]);
      assert_text (tf_format_amount (1500, &metric), cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decimal/parse", test_parse);
  g_test_add_func ("/decimal/refuse", test_refuse);
  g_test_add_func ("/decimal/format", test_format);
  g_test_add_func ("/decimal/amounts", test_amounts);
  g_test_add_func ("/decimal/metric-units", test_metric_units);
  return g_test_run ();
}
