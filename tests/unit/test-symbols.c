#include "helpers.h"

#include "symbols/address-space.h"
#include "symbols/demangle.h"
#include "symbols/instructions.h"

#include <elf.h>

static void
test_labels_do_not_split_functions (void)
{
  TfSymbolTable table = { 0 };

  tf_symbol_table_add (&table, 120, 0, TF_TEXT ("label"), 0);
  tf_symbol_table_add (&table, 100, 50, TF_TEXT ("alias"), 0);
  tf_symbol_table_add (&table, 100, 50, TF_TEXT ("function"), 1);
  tf_symbol_table_add (&table, 200, 0, TF_TEXT ("assembly"), 0);
  tf_symbol_table_add (&table, 300, 1, TF_TEXT ("last"), 0);
  tf_symbol_table_sort (&table, true);

  g_assert_cmpstr (tf_symbol_table_find (&table, 130), ==, "function");
  g_assert_null (tf_symbol_table_find (&table, 150));
  g_assert_cmpstr (tf_symbol_table_find (&table, 299), ==, "assembly");
  tf_symbol_table_clear (&table);
}

static void
test_demangling (void)
{
  assert_text (tf_demangle ("_ZN4shop4tickEib", false), "shop::tick");
  assert_text (tf_demangle ("_ZN4shop4tickEib", true), "shop::tick(int, bool)");
  assert_text (tf_demangle ("_ZN4core3fmt5write17h0123456789abcdefE", false), "core::fmt::write");
  assert_text (tf_demangle ("_RNvCs1234_4shop4tick", false), "shop::tick");
  assert_text (tf_demangle ("_Znot", false), "_Znot");
}

static void
test_a_mapping_replaces_what_it_overlaps (void)
{
  TfBinary binary = { TF_BINARY_ELF };
  TfAddressSpace *space = tf_address_space_new ();
  TfAddressSpace *before;

  tf_address_space_map (&space, (TfMapping){ 100, 400, 0, &binary, 1 });
  before = tf_address_space_ref (space);
  tf_address_space_map (&space, (TfMapping){ 200, 300, 0, &binary, 2 });

  g_assert_cmpuint (tf_address_space_find (space, 199)->tag, ==, 1);
  g_assert_cmpuint (tf_address_space_find (space, 200)->tag, ==, 2);
  g_assert_cmpuint (tf_address_space_find (space, 300)->offset, ==, 200);
  g_assert_null (tf_address_space_find (space, 400));
  g_assert_cmpuint (tf_address_space_find (before, 200)->tag, ==, 1);
  tf_address_space_unref (before);
  tf_address_space_unref (space);
}

static void
test_aarch64_is_written_out (void)
{
  struct {
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    uint32_t code[2];
  } image = {
    .header = { .e_ident = { 0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT },
                .e_type = ET_DYN,
                .e_machine = EM_AARCH64,
                .e_version = EV_CURRENT,
                .e_phoff = sizeof (Elf64_Ehdr),
                .e_ehsize = sizeof (Elf64_Ehdr),
                .e_phentsize = sizeof (Elf64_Phdr),
                .e_phnum = 1 },
    .segment = { .p_type = PT_LOAD,
                 .p_flags = PF_R | PF_X,
                 .p_filesz = sizeof image,
                 .p_memsz = sizeof image },
    .code = { 0x8b010000, 0xd65f03c0 },
  };
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "program",
                                      (TfText){ (const char *) &image, sizeof image });
  g_autoptr (TfElfFile) file = tf_elf_file_open (path);
  g_auto (TfAssembly) assembly =
      tf_assembly_new (file, (TfAddressRange){ sizeof image - sizeof image.code, sizeof image });

  g_assert_cmpuint (assembly.length, ==, 2);
  g_assert_cmpstr (assembly.items[0].text, ==, "add     x0, x0, x1");
  g_assert_cmpstr (assembly.items[1].text, ==, "ret");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/symbols/labels-do-not-split-functions", test_labels_do_not_split_functions);
  g_test_add_func ("/symbols/demangling", test_demangling);
  g_test_add_func ("/symbols/a-mapping-replaces-what-it-overlaps",
                   test_a_mapping_replaces_what_it_overlaps);
  g_test_add_func ("/symbols/aarch64", test_aarch64_is_written_out);
  return g_test_run ();
}
