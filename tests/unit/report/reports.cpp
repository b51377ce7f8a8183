#include "../gate/support.hpp"
#include "io/shell.hpp"
#include "io/tree_builder.hpp"
#include "report/privacy.hpp"
#include "report/report.hpp"
#include "report/review.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

using namespace gate;
using Catch::Matchers::EndsWith;

const std::string culprit = "compute/fast/large";

Judgement slowed_judgement() {
  Runs runs = scaled(made_up(), culprit, 1.25);
  case_in(runs[0], culprit).source = "kernels/fast.cu";
  return judge(runs, made_up_baseline());
}

const Context context{.repeat = {"my build/kernelgate", "check"},
                      .baseline = "baselines/test.yaml",
                      .remarks = {{culprit, "registers 96 -> 168"}}};

TEST_CASE("a failing report opens with verdict and cause, and ends with two commands") {
  const std::string text = terminal(document(slowed_judgement(), context));
  CHECK_THAT(
      text,
      StartsWith(
          "regression: compute/fast/large: 20.0% slower than the baseline (tolerance 2.0%)\n"));
  CHECK_THAT(text, ContainsSubstring("; registers 96 -> 168\n"));
  const std::string repeat = shell_command({"my build/kernelgate", "check", "--filter", culprit});
  const std::string accept = shell_command(
      {"kernelgate", "record", "--filter", culprit, "--reason", "why this is acceptable"});
  CHECK_THAT(text, EndsWith("To repeat:\n  " + repeat + "\n\nTo accept the new figures:\n  " +
                            accept + "\n"));
  CHECK_THAT(markdown(document(slowed_judgement(), context)),
             StartsWith("### regression: ") && EndsWith(accept + "\n```\n"));
}

TEST_CASE("the table shows speed, peak, reference, baseline and change") {
  CHECK_THAT(
      markdown(document(slowed_judgement())),
      ContainsSubstring("| compute/fast/large | 16000 GFLOPS |  | 64.0% | 625.0 us | 20000 | "
                        "-20.0% | regression |") &&
          ContainsSubstring(
              "| memory/saxpy | 2000 GB/s | 80.0% | 96.0% | 500.0 us | 2000 | 0.0% | pass |"));
  const Split split(0);
  const std::string text = terminal(document(judge(split.three(), split.baseline)));
  CHECK_THAT(text, StartsWith("pass: 12 cases") && ContainsSubstring("% of cublas") &&
                       !ContainsSubstring("To "));
  for (const std::string_view line : split_lines(text)) CHECK(line.size() <= 110);
}

TEST_CASE("a disturbed run is one finding, blames no file, and offers nothing to accept") {
  Runs runs = made_up();
  runs[0].machine.stolen = 0.5;
  runs[0].cases[0].source = "slow.cu";
  const Judgement judgement = judge(runs, made_up_baseline());
  CHECK(headline(judgement) == "inconclusive: another program held the GPU for 50% of the time");
  CHECK_THAT(terminal(document(judgement)), EndsWith("To repeat:\n  kernelgate check\n"));
  CHECK(split_lines(annotations(judgement)).size() == 1);
  CHECK_THAT(annotations(judgement), !ContainsSubstring("file="));
  CHECK_THAT(junit(judgement), ContainsSubstring(R"(tests="8" failures="0" errors="8")"));
}

TEST_CASE("a broken rule can be repeated, and cannot be accepted") {
  Runs runs = made_up();
  runs[0].rules = {{culprit, "compute/slow/large", 10}};
  CHECK_THAT(terminal(document(judge(runs, made_up_baseline()))),
             EndsWith("check --filter compute/fast/large\n"));
}

TEST_CASE("a home folder is hidden however a report spells it") {
  const auto hidden = [](const std::string& text) {
    return without_private_paths(text, "/home/o'neil & co/gemm", "/home/o'neil & co");
  };
  const std::string command = shell_line(
      {"/home/o'neil & co/gemm/build/kernelgate", "/home/o'neil & co/b.yaml"}, Shell::posix);
  CHECK(hidden(command) == "'build/kernelgate' '~/b.yaml'");
  for (const auto escape : {markdown_text, markdown_prose, xml_text, json_string})
    CHECK_THAT(hidden(escape(command)), !ContainsSubstring("neil"));
  CHECK(without_private_paths("tree/root/64 /rooted /root/x", "/", "/root") ==
        "tree/root/64 /rooted ~/x");
  const std::string windows = shell_line(
      {R"(C:\Users\Jo Doe\kernelgate.exe)", R"(C:\Users\Jo Doe\gemm\b.yaml)"}, Shell::windows);
  CHECK_THAT(without_private_paths(json_string(windows), "C:/Users/Jo Doe/gemm", "C:/Users/Jo Doe"),
             !ContainsSubstring("Doe"));
}

TEST_CASE("JSON gives each case's band") {
  const Node root = parse_json(json(slowed_judgement(), context), "report");
  CHECK(root.at("exit_code").count() == 1);
  const Node& result = root.at("cases").items().at(1);
  CHECK(result.at("name").text() == culprit);
  CHECK(result.at("verdict").text() == "regression");
  CHECK(result.at("figure").number() == 16000);
  CHECK(result.at("baseline").number() == 20000);
  CHECK(result.at("tolerance").number() == 0.02);
  CHECK(result.at("change").number() == Approx(-0.2));
  CHECK(result.find("gbps") == nullptr);
  CHECK(result.at("change_text").text() == "-20.0%");
}

TEST_CASE("JSON gives the changed cases as the table spells them, worst first") {
  Runs runs = scaled(scaled(made_up(), culprit, 1.25), "memory/saxpy", 2);
  const Node root = parse_json(json(judge(runs, made_up_baseline()), context), "report");
  const auto& rows = root.at("changed").at("rows").items();
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].items().front().text() == "memory/saxpy");
  CHECK(rows[1].items().at(1).text() == "16000 GFLOPS");
  CHECK(root.at("unchanged").at("rows").items().size() == 6);
  CHECK_THAT(root.at("findings").items().at(1).text(), EndsWith("; registers 96 -> 168"));
}

TEST_CASE("annotations, JUnit and CSV carry the verdict") {
  const Judgement judgement = slowed_judgement();
  CHECK_THAT(
      annotations(judgement),
      StartsWith(
          "::error file=kernels/fast.cu,title=regression%3A compute/fast/large::20.0%25 slower"));
  CHECK_THAT(annotations(judgement, {.report_only = true}), StartsWith("::warning file="));
  CHECK_THAT(junit(judgement), ContainsSubstring(R"(tests="8" failures="1" errors="0")") &&
                                   ContainsSubstring(R"(<failure type="regression")"));
  CHECK_THAT(
      csv(judgement),
      ContainsSubstring(
          "\ncompute/fast/large,regression,625,16000,,,blas,400,64,20000,gflops,2.00,-20.00,"));
}

TEST_CASE("a run is shown without verdicts") {
  Run run = made_up()[0];
  run.cases[0] = {.name = "broken", .status = Status::wrong, .message = "y[0] is nan"};
  CHECK_THAT(terminal(document(run)),
             ContainsSubstring("20000 GFLOPS") && EndsWith("wrong: broken: y[0] is nan\n"));
  CHECK_THAT(markdown(document(run)),
             ContainsSubstring("| memory/saxpy | 2000 GB/s | 80.0% | 96.0% | 500.0 us |"));
  const std::string sheet = csv(run);
  for (const std::string_view line : split_lines(sheet)) CHECK(std::ranges::count(line, ',') == 19);
  CHECK_THAT(
      progress(run.cases[1], run.device, 2, 80),
      StartsWith("[ 2/80] compute/fast/large ") && EndsWith("20000 GFLOPS   80.0% of blas\n"));
  CHECK_THAT(progress(run.cases[0], run.device, 1, 8), EndsWith("wrong: y[0] is nan\n"));
}

TEST_CASE("a run shows both times and the noise, with a line that explains them") {
  Run run = with_figures()[0];
  CaseResult& c = case_in(run, "compute/tiny");
  c.kernel_us = {4.9, 5, 5.1};
  c.reference_us = {5, 5, 5};
  c.host_us = 6;
  c.memory_bytes = 4 << 20;
  c.capturable = false;
  c.not_capturable = "it calls cudaMalloc";
  CHECK_THAT(markdown(document(run)),
             ContainsSubstring("| 100.0% | 5.000 us | 4.500 us | 3.0% |") &&
                 ContainsSubstring("| 6.0 us | 4 MiB | 2 eps | yes | no: it calls cudaMalloc |"));
  CHECK_THAT(
      terminal(document(run)),
      ContainsSubstring("\ncold: one launch on a cold L2; warm: each launch of a loop; noise: ") &&
          EndsWith("sets a loop's pace, in compute/tiny\n"));
  CHECK_THAT(csv(run), ContainsSubstring(",2.97,4.5,6,4194304,2,true,false,\n"));
}

TEST_CASE("a terminal gives up the share of the peak and the baseline to keep a table narrow") {
  Runs runs = with_figures(3);
  for (Run& run : runs) run.cases[0].name += "/4096x4096x4096";
  const Document report = document(judge(runs, record(runs, {}).baseline));
  const std::string text = terminal(report);
  for (const std::string_view line : split_lines(text)) CHECK(line.size() <= 111);
  CHECK_THAT(text, ContainsSubstring("warm") && !ContainsSubstring("% of peak"));
  CHECK_THAT(markdown(report), ContainsSubstring("% of peak"));
}

TEST_CASE("a large suite's long names and notes stay within a terminal") {
  Run run = with_figures()[0];
  const CaseResult timed = run.cases[0];
  const std::string longest = "k/" + std::string(55, 'x');
  for (int i = 0; i < 20; ++i) {
    CaseResult& c = run.cases.emplace_back(timed);
    c.name = i == 19 ? longest : "k/" + std::to_string(i);
    c.host_us = 1e6;
  }
  const Runs runs(3, run);
  const std::string text = terminal(document(judge(runs, record(runs, {}).baseline)));
  for (const std::string_view line : split_lines(text)) CHECK(line.size() <= 111);
  CHECK_THAT(text, ContainsSubstring('\n' + longest + "\n   ") &&
                       ContainsSubstring("in k/0, k/1, k/2 and 17 more"));
}

TEST_CASE("the headline names the largest loss, not the largest change") {
  Runs runs = scaled(with_figures(), "memory/saxpy", 0.25);
  case_in(runs[0], "memory/saxpy").repeatable = false;
  multiply(case_in(runs[0], culprit).warm_us, 1.2);
  CHECK_THAT(headline(judge(runs, record(with_figures(5), {}).baseline)),
             ContainsSubstring(culprit));
}

TEST_CASE("every report names a lost figure") {
  Runs runs = with_figures();
  case_in(runs[0], culprit).host_us = 203;
  const Judgement judgement = judge(runs, record(with_figures(5), {}).baseline);
  for (const std::string& text :
       {terminal(document(judgement)), json(judgement), csv(judgement), annotations(judgement)}) {
    CHECK_THAT(text, ContainsSubstring("host time 3.0 us -> 203.0 us (limit 23.0 us)"));
  }
  CHECK_THAT(terminal(document(judgement)), ContainsSubstring("0.0%  regression (host)\n"));
  CHECK_THAT(junit(judgement), ContainsSubstring("host time 3.0 us -&gt; 203.0 us"));
  CHECK_THAT(csv(judgement),
             ContainsSubstring(",450,203,0,2,true,true,450,3,0,2,true,true,host,\n"));
  const Node root = parse_json(json(judgement), "report");
  const Node& result = root.at("cases").items().at(1);
  CHECK(result.at("lost").items().at(0).text() == "host");
  CHECK(result.at("figures").at("host").at("baseline").number() == 3);
  CHECK(result.at("figures").at("warm").at("tolerance").number() == 0.03);
  CHECK(result.at("figures").at("repeatable").at("value").boolean());
}

TEST_CASE("the reviewer's table marks what lacks a reason") {
  const Baseline before = made_up_baseline();
  Baseline after = record(scaled(made_up(5), culprit, 1.25), before).baseline;
  CHECK_THAT(terminal(reviewed(diff(before, before)).document()), StartsWith("unchanged"));
  CHECK_THAT(terminal(reviewed(diff(before, after)).document()),
             StartsWith("loosened without a reason: 1 of 1"));
  after.reason = "a | b";
  CHECK_THAT(markdown(reviewed(diff(before, after)).document()),
             ContainsSubstring(
                 "| 20000 GFLOPS | 16000 GFLOPS | -20.0% | 2.0% | lower figure | a \\| b |"));
}

TEST_CASE("each escape keeps text as text") {
  CHECK(plain_text("a\n\x1B[2J\xC2\x9B"
                   "b") == "a  [2J b");
  CHECK(plain_text(" ::error::x ##[group]") == " \\::error::x ## [group]");
  CHECK(plain_lines("a\n::b\n\xC2\xA0::c") == "a\n  \\::b\n  \xC2\xA0\\::c\n");
  CHECK(markdown_text("warp_tiled _x_ <b>|[a](http://b)\n@me") ==
        "warp_tiled \\_x\\_ &lt;b&gt;\\|\\[a\\](http\\://b) \\@me");
  CHECK(xml_text("<\"&\x01\n\xFF") == "&lt;&quot;&amp; &#10;\xEF\xBF\xBD");
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text("\t@a,\"b\"") == "\"' @a,\"\"b\"\"\"");
  CHECK(annotation("error", "a,b:c", "t", "5%\r\n::x") ==
        "::error file=a%2Cb%3Ac,title=t::5%25%0D%0A::x\n");
}

TEST_CASE("a hostile name and message stay text in every report") {
  const std::string hostile = "=x\n::error::<b>|\"\x01\n```\n##[group]";
  Runs runs = made_up();
  runs[0].cases[0] = {
      .name = hostile, .status = Status::wrong, .message = hostile, .source = hostile};
  runs[0].notes = {hostile};
  const Judgement judgement = judge(runs, {});
  for (const std::string& log : {terminal(document(judgement)), terminal(document(runs[0])),
                                 progress(runs[0].cases[0], {}, 1, 1)}) {
    CHECK_THAT(log, !ContainsSubstring("\n::") && !ContainsSubstring("\n  ::") &&
                        !ContainsSubstring("##[") && !ContainsSubstring("\x01"));
  }
  const std::string page = markdown(document(judgement));
  CHECK_THAT(page.substr(0, page.find("```sh")),
             !ContainsSubstring("<b>") && !ContainsSubstring("```"));
  CHECK_THAT(junit(judgement), !ContainsSubstring("<b>") && !ContainsSubstring("\x01"));
  CHECK_THAT(csv(judgement), ContainsSubstring("\n\"'=x\n") && !ContainsSubstring(",\"=x"));
  CHECK(split_lines(annotations(judgement)).size() == 2);
  CHECK(parse_json(json(judgement), "").at("cases").items()[0].at("name").text() == hostile);
}

TEST_CASE("a traceback keeps its lines in a report, and progress gives only its first") {
  Runs runs = made_up();
  runs[0].cases[0] = {
      .name = "k/a", .status = Status::wrong, .message = "KeyError: 1\nTraceback:\n  File a.py"};
  for (const std::string& log :
       {terminal(document(judge(runs, {}))), terminal(document(runs[0]))}) {
    CHECK_THAT(log, ContainsSubstring("wrong: k/a: KeyError: 1\n  Traceback:\n    File a.py\n"));
  }
  CHECK(progress(runs[0].cases[0], {}, 1, 1).ends_with("wrong: KeyError: 1\n"));
}

TEST_CASE("reports stay within what GitHub accepts") {
  Judgement judgement = slowed_judgement();
  judgement.cases.resize(3000, judgement.cases[1]);
  for (CaseVerdict& result : judgement.cases) result.name += std::string(400, 'x');
  const std::string page = markdown(document(judgement));
  CHECK(page.size() < 1'048'576);
  CHECK(page.find("more rows are left out") != std::string::npos);
  CHECK(split_lines(annotations(judgement)).size() == 10);
}

}  // namespace
}  // namespace kernelgate::report
