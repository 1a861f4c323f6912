#include "helpers.h"

#include "options/values.h"
#include "query/strip-names.h"
#include "render/short-name.h"

static void
test_strip_templates (void)
{
  static const char *const cases[][2] = {
    { "std::map<int, std::vector<int>>::find<char>", "std::map::find" },
    { "A<int>::operator<", "A::operator<" },
    { "D<int>::operator->() const", "D::operator->() const" },
    { "std::operator<< <char>(std::ostream&)", "std::operator<<(std::ostream&)" },
    { "g::operator<<<char>", "g::operator<<" },
    { "h::operator<<char>", "h::operator<" },
    { "J<(1 > 2), void (*)(K<int>)>::run(L<int>)", "J::run(L)" },
    { "call<&M::operator<, int>", "call" },
    { "cooperator<int>::go", "cooperator::go" },
    { "<Vec<T> as Drop>::drop", "<Vec as Drop>::drop" },
    { "String.<init>", "String.<init>" },
    { "a<b>::cut<int, lo", "a::cut<int, lo" },
  };
  g_autoptr (GString) stripped = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tf_strip_templates (stripped, tf_text (cases[i][0]), "");
      g_assert_cmpstr (stripped->str, ==, cases[i][1]);
    }
}

static void
test_strip_lambda_number (void)
{
  static const char *const cases[][2] = {
    { "a.B$$Lambda$84+0x00007f3c.715521683.accept", "a.B$$Lambda.accept" },
    { "a/B$$Lambda$2.0x0000000800c01a00.add", "a/B$$Lambda.add" },
    { "a.B$$Lambda/0x00007f3c.run()", "a.B$$Lambda.run()" },
    { "La/B$$Lambda$1/531885035;::run", "La/B$$Lambda;::run" },
    { "invoke.LambdaForm$DMH+0x0801.17.invokeStatic", "invoke.LambdaForm$DMH.invokeStatic" },
    { "B$$Lambda$7", "B$$Lambda" },
    { "B$$Lambda$", "B$$Lambda$" },
    { "invoke.LambdaForm$Name.<init>", "invoke.LambdaForm$Name.<init>" },
    { "a.B.lambda$main$0", "a.B.lambda$main$0" },
    { "a.B$1.run", "a.B$1.run" },
  };
  g_autoptr (GString) stripped = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tf_strip_lambda_number (stripped, tf_text (cases[i][0]));
      g_assert_cmpstr (stripped->str, ==, cases[i][1]);
    }
}

static void
test_own_name (void)
{
  static const char *const cases[][2] = {
    { "std::vector<a::b>::push_back(c::d&&) const", "push_back" },
    { "(anonymous namespace)::walk", "walk" },
    { "F::operator()(int)", "operator()" },
    { "net/http.(*conn).serve", "serve" },
    { "main.Sum[...]", "Sum[...]" },
    { "main.(*List[...]).Push", "Push" },
    { "slices.Sort[go.shape.[]int,go.shape.int]", "Sort[go.shape.[]int,go.shape.int]" },
    { "java.util.Map$Entry.getKey", "getKey" },
    { "work (job.py:8)", "work" },
    { "sort.isra.0", "sort" },
    { "core::ptr::drop::h0123456789abcdef", "drop" },
    { "[libc.so.6]", "[libc.so.6]" },
    { "[mysql] SQL SELECT", "SQL SELECT" },
  };
  g_autoptr (GString) compact = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TfText own = tf_name_shorten (compact, tf_text (cases[i][0]));

      assert_text (g_strndup (own.data, own.length), cases[i][1]);
    }
}

static void
test_huge_name_is_bounded (void)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) compact = g_string_new (NULL);
  TfText own;

  for (int i = 0; i < 100000; i++)
    g_string_append (name, i == 50000 ? "::own(" : "ö");
  own = tf_name_shorten (compact, AS_TEXT (name));

  assert_text (g_strndup (own.data, own.length), "own");
  g_assert_cmpuint (compact->len, <, 1000);
  g_assert_true (g_utf8_validate (compact->str, -1, NULL));
}

static void
test_exact_pattern (void)
{
  g_autofree char *pattern = tf_pattern_new_exact ("f(a*)[$|\\.]{1}^?+");
  g_autoptr (GRegex) regex = tf_parse_regex (pattern, NULL);

  g_assert_true (g_regex_match (regex, "f(a*)[$|\\.]{1}^?+", 0, NULL));
  g_assert_false (g_regex_match (regex, "xf(a*)[$|\\.]{1}^?+", 0, NULL));
}

static void
test_suffixes_are_dropped (void)
{
  static const char *const names[][2] = { { "walk.isra.0", "walk" },
                                          { "start@@GLIBC_2.34", "start" },
                                          { "free@plt", "free@plt" },
                                          { "app.coldStart.2", "app.coldStart.2" },
                                          { "mail@@", "mail" } };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    assert_text (tf_text_repair (tf_name_drop_suffix (tf_text (names[i][0]))), names[i][1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/strip-templates", test_strip_templates);
  g_test_add_func ("/names/strip-lambda-number", test_strip_lambda_number);
  g_test_add_func ("/names/own-name", test_own_name);
  g_test_add_func ("/names/huge-name-is-bounded", test_huge_name_is_bounded);
  g_test_add_func ("/names/exact-pattern", test_exact_pattern);
  g_test_add_func ("/names/suffixes", test_suffixes_are_dropped);
  return g_test_run ();
}
