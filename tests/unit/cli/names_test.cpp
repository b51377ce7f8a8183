// Names that mean something to a glob, a terminal or a job's log.
#include <sstream>

#include "model/filter.hpp"
#include "program.hpp"

using namespace kernelgate::testing;

TEST_CASE("a printed filter selects its own case and no other") {
  using kernelgate::model::glob_for;
  using kernelgate::model::glob_matches;
  const Words names{"sum<T*>", "sum<T>", "sum<T&>", "sum<T**>", "a?",  "ab",  "c\\*",
                    "c\\b",    "-x",     "+x",      "::f",      "a:f", "##[", "#?["};
  for (const std::string& name : names) {
    for (const std::string& other : names) {
      CAPTURE(name, other);
      CHECK(glob_matches(glob_for(name), other) == (name == other));
    }
  }
  CHECK(glob_matches("data\\*", "data\\a.mtx"));

  const Project project(R"(cases: {"sum<T*>/1": {}, "sum<T>/1": {}})");
  project.gives(0, {"record", "--runs", "1"});
  project.script(R"(cases: {"sum<T*>/1": {us: 2000}, "sum<T>/1": {}})");
  CHECK_THAT(project.gives(1, {"check"}), ContainsSubstring("sum<T\\*>/1"));
  CHECK(project.gives(0, {"list", "--filter", "sum<T\\*>/1"}) == "sum<T*>/1\n");
}

TEST_CASE("list prints no command and no escape code, and each line works as a filter") {
  const Project project(
      R"(cases: {"::error::a/1": {}, "b##[group]/1": {}, "c\e[2J\u009B/1": {}, "d\n::e/1": {}})");
  const std::string listed = project.gives(0, {"list"});
  CHECK(listed == "\\::error::a/1\nb##\\[group]/1\nc?[2J?\?/1\nd?::e/1\n");
  std::istringstream lines(listed);
  for (std::string line; std::getline(lines, line);) {
    CHECK(project.gives(0, {"list", "--filter", line}) == line + '\n');
  }
}
