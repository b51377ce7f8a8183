#include "report/document.hpp"

#include <catch2/catch_test_macros.hpp>

#include "report/privacy.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

Document every_block() {
  return {Section{"a_.yaml"},
          Headline{"wrong: k/a"},
          Paragraph{"on Card"},
          Table{{{"case"}, {"unused"}, {"time", true}}, {{"`k`|a", "", "1 us"}}},
          List{},
          List{{std::string("note: run `verify --json`.\nOr <not>")}},
          ShellCommand{"To accept:\n", ""},
          ShellCommand{"To repeat:\n", "kernelgate check --filter '*'"}};
}

TEST_CASE("both writers spell every block, and leave out what is empty") {
  CHECK(terminal(every_block()) ==
        "== a_.yaml\nwrong: k/a\non Card\n\n"
        "case   time\n`k`|a  1 us\n\n"
        "note: run `verify --json`.\n  Or <not>\n\n"
        "To repeat:\n  kernelgate check --filter '*'\n");
  CHECK(markdown(every_block()) ==
        "## a\\_.yaml\n\n### wrong: k/a\n\non Card\n\n"
        "| case | time |\n|---|--:|\n| \\`k\\`\\|a | 1 us |\n\n"
        "- note: run `verify --json`.<br>Or &lt;not&gt;\n\n"
        "To repeat:\n\n```sh\nkernelgate check --filter '*'\n```\n");
}

TEST_CASE("only whole words between single backticks are code") {
  CHECK(markdown_prose("`a *b*`, (`c`) *d*") == "`a *b*`, (`c`) \\*d\\*");
  CHECK(markdown_prose("a`b then `c`") == "a\\`b then `c`");
  CHECK(markdown_prose("``@a`` `@b`c `") == "\\`\\`\\@a\\`\\` \\`\\@b\\`c \\`");
  CHECK(markdown_prose("`a\nb`") == "\\`a<br>b\\`");
  CHECK(markdown_prose("- a") == "\\- a");
  CHECK(markdown_prose("12. a") == "12\\. a");
}

TEST_CASE("a home folder is hidden in every block, in code and outside it") {
  const std::string home = "/home/_neil & co";
  const std::string file = home + "/b.yaml";
  const Document blocks{Section{file},
                        Headline{file},
                        Paragraph{"a\n" + file},
                        List{{file, "run `cat " + file + "`"}},
                        Table{{{file}}, {{file}}},
                        ShellCommand{file + '\n', file}};
  for (const std::string& text : {terminal(blocks), markdown(blocks)}) {
    CHECK(without_private_paths(text, "/", home).find("neil") == std::string::npos);
  }
}

}  // namespace
}  // namespace kernelgate::report
