// What `try` does after the build. Its "source" is a fake suite's script, and its cmake a shell
// script.
#ifndef _WIN32
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "program.hpp"

using namespace kernelgate::testing;

namespace {

class TryProject : public FakeProject {
 public:
  TryProject() : FakeProject("cases: {}") {
    namespace fs = std::filesystem;
    fs::copy_file(KERNELGATE_PROGRAM, "kernelgate");
    script("cases: {}", "kernelgate-controls");
    std::ofstream("cmake") << R"(#!/bin/sh
[ "$1" = --build ] || exit 0
if grep -q endless k.cu; then
  (trap 'echo killed >> suite.log; exit' TERM; echo compiling >> suite.log; sleep 30 & wait)
fi
case "$(cat k.cu) $*" in *uncounted*--target*) ;; *uncounted*) echo ptxas fatal; exit 1 ;; esac
mkdir -p "$2/bin" && cat suite k.cu > "$2/bin/suite" && chmod +x "$2/bin/suite"
cp k.cu "$2/bin/suite.yaml"
)";
    fs::permissions("cmake", fs::perms::owner_all);
    set("PATH", folder().string() + ":" + std::getenv("PATH"));
    set("KERNELGATE_CACHE_DIR", (folder() / "cache").string());
  }

  static std::string tries(int code, const std::string& cases, Words words = {"-DN=1"}) {
    using namespace kernelgate::supervise;
    std::ofstream("k.cu") << "cases: {" << cases << "}\n";
    words.insert(words.begin(), {"./kernelgate", "try", "k.cu"});
    const auto finished = run_program(words, Errors::with_output, Seconds(60));
    INFO(finished.output);
    CHECK(finished.status == code);
    return finished.output;
  }
};

}  // namespace

TEST_CASE("try compares each build with the last one that was right") {
  const TryProject project;
  CHECK_THAT(project.tries(0, "k/t: {kind: test}, k/a: {us: 1000}"),
             ContainsSubstring("pass: 1 case") && !ContainsSubstring("old build") &&
                 ContainsSubstring("add --suite"));
  CHECK_THAT(project.tries(3, "k/t: {kind: test, does: wrong}, k/a: {us: 100}"),
             ContainsSubstring("Repeat: ./kernelgate try k.cu") && ContainsSubstring("-DN=1"));
  project.tries(3, "k/t: {kind: test}, k/a: {does: wrong}");

  // A small loss is confirmed, and an unmistakable gain is not.
  const std::string slower = "k/t: {kind: test}, k/a: {us: 1100}";
  CHECK_THAT(project.tries(1, slower),
             ContainsSubstring("regression: k/a") && ContainsSubstring("new build, process 2"));
  project.tries(1, slower);
  CHECK_THAT(project.tries(0, "k/a: {us: 550}"), ContainsSubstring("improved") &&
                                                     !ContainsSubstring("process 2") &&
                                                     !ContainsSubstring("add --suite"));

  CHECK_THAT(project.tries(0, "renamed/a: {us: 9000}"), ContainsSubstring("none of these cases"));
  CHECK_THAT(project.tries(2, ""), ContainsSubstring("registers no kernel"));
  std::ofstream("gate.cu") << "static const kernelgate::Register mine;\n";
  CHECK_THAT(project.tries(2, ""), ContainsSubstring("a file that has a registration: gate.cu"));
}

TEST_CASE("try takes --shape as its own option, and repeats a failure with it") {
  const TryProject project;
  const Words shape{"--shape", "1x2x3", "-DN=1"};
  CHECK_THAT(project.tries(2, "k/a: {}", shape), ContainsSubstring("is for a GEMM"));
  CHECK_THAT(project.tries(3, "k/a: {does: wrong}}\nshaped: {k/a: ''", shape),
             ContainsSubstring("try k.cu '-DN=1' --shape 1x2x3"));
}

TEST_CASE("try confirms a doubtful loss beside an unmistakable gain") {
  const TryProject project;
  project.tries(0, "k/a: {us: 1000, warm_us: 100}");
  // The fake suite counts on from the first build's process.
  CHECK_THAT(project.tries(0, "k/a: {us: 500, warm_us: [0, 104, 100]}"),
             ContainsSubstring("new build, process 2"));
}

TEST_CASE("try measures the old build during the compilation, unless a busy host could show") {
  const TryProject project;
  const auto early = ContainsSubstring("ran while the new one compiled");
  project.tries(0, "k/a: {us: 1000, warm_us: 900, says: old chatter}");
  CHECK_THAT(
      project.tries(0, "k/a: {us: 1001, warm_us: 900}"),
      early && !ContainsSubstring("old build, process 1\n") && !ContainsSubstring("chatter"));
  CHECK_THAT(project.tries(1, "k/a: {us: 1100, warm_us: 900}"),
             early && ContainsSubstring("old build, process 2"));
  // Without an edit, the build to compare with is not the last one.
  CHECK_THAT(project.tries(1, "k/a: {us: 1100, warm_us: 900}"), !early);

  // Without a warm time, a sample may hold the host's.
  const auto is_early = [&](const std::string& name, const std::string& figures) {
    project.tries(0, name + ": {" + figures + "}");
    return early.match(project.tries(0, name + ": {" + figures + ", edited: 1}"));
  };
  CHECK(is_early("long/a", "us: 5000, host_us: 5"));
  CHECK_FALSE(is_early("busy/a", "us: 4000, host_us: 100"));
  CHECK_FALSE(is_early("short/a", "us: 500, host_us: 1"));
}

TEST_CASE("a killed try leaves no compiler running") {
  using namespace kernelgate::supervise;
  const TryProject project;
  std::ofstream("k.cu") << "endless\n";
  int times = 0;
  for (const int signal : {SIGTERM, SIGKILL}) {
    Process process({"sh", "-c", "echo $$; exec ./kernelgate try k.cu"}, Errors::discarded);
    const int id = std::stoi(process.read_line(after(Seconds(10))).value_or("none"));
    REQUIRE(project.logs_soon("compiling", ++times));
    kill(id, signal);
    CHECK(project.logs_soon("killed", times));
  }
}

TEST_CASE("on a terminal, progress takes one line and is erased") {
  const TryProject project;
  std::ofstream("k.cu") << "cases: {k/a: {}, k/b: {}}\n";
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  const winsize size{.ws_row = 24, .ws_col = 30};
  REQUIRE((grantpt(terminal) | unlockpt(terminal) | ioctl(terminal, TIOCSWINSZ, &size)) == 0);
  kernelgate::supervise::run_program(
      {"sh", "-c", "TERM=xterm ./kernelgate try k.cu 2>$0", ptsname(terminal)},
      kernelgate::supervise::Errors::discarded, kernelgate::supervise::Seconds(60));
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1;) shown += c;
  close(terminal);

  const auto first = shown.find("[1/2] k/a");
  const auto second = shown.find("[2/2] k/b");
  REQUIRE(first < second);
  CHECK(shown.find('\n', first) > second);
  const std::string erasure = '\r' + std::string(size.ws_col - 1, ' ') + '\r';
  CHECK(shown.find(erasure, second) == shown.find('\r', second));
  CHECK_THAT(project.tries(0, "k/a: {}, k/b: {}"), ContainsSubstring("\n[2/2] k/b"));
}

TEST_CASE("try shows every figure at first, and then those that moved") {
  const TryProject project;
  CHECK_THAT(project.tries(0, "k/a: {warm_us: 900, error_eps: 0.0019}"),
             ContainsSubstring(" 0.0019 eps"));
  CHECK_THAT(project.tries(0, "k/a: {us: 500, warm_us: 400, error_eps: 0.0019}"),
             ContainsSubstring("2.0 times as fast as the baseline\n") && !ContainsSubstring("eps"));
  CHECK_THAT(project.tries(1, "k/a: {us: 500, warm_us: 400, error_eps: 3}"),
             ContainsSubstring("\nk/a   3 eps\n"));
}

TEST_CASE("try lists a case of each kernel, and says which kernels are the same") {
  const TryProject project;
  CHECK_THAT(
      project.tries(0,
                    "k/1: {kernels: [{name: f, us: 9}]}, k/2: {kernels: [{name: f, code: ab}]}, "
                    "l/2: {kernels: [{name: _Z1gPf, code: ab, occupancy: 0.25}]}"),
      ContainsSubstring("kernels of k/1") && !ContainsSubstring("kernels of k/2") &&
          ContainsSubstring("\ng  ") && ContainsSubstring("25%") &&
          ContainsSubstring("k and l run the same machine code"));
}

TEST_CASE("try traces the old build again only to tell which of several kernels moved") {
  const TryProject project;
  const auto old_build_was_traced_again = [] {
    for (const auto& file : std::filesystem::recursive_directory_iterator("cache")) {
      if (file.path().filename() != "suite.log" || file.path().parent_path().filename() != "before")
        continue;
      const std::string log = contents(file.path());
      return log.find("trace k/a", log.rfind("time k/a")) != std::string::npos;
    }
    throw std::runtime_error("no build was kept");
  };
  project.tries(0, "k/a: {kernels: [{name: f, code: ab}]}");
  CHECK_THAT(project.tries(0, "k/a: {us: 1001, kernels: [{name: f, code: ab}]}"),
             ContainsSubstring("Both builds run the same machine code"));
  CHECK_FALSE(old_build_was_traced_again());
  CHECK_THAT(project.tries(1, "k/a: {us: 2000, kernels: [{name: f, code: ab, grid: 4}]}"),
             ContainsSubstring("The launch of k/a: f: grid 8 -> 4.") &&
                 !ContainsSubstring("same machine code"));
  CHECK_FALSE(old_build_was_traced_again());
  CHECK_THAT(project.tries(1, "k/a: {us: 4000, kernels: [{name: f, grid: 4}, {name: g}]}"),
             ContainsSubstring("g is new; the time moved most in g"));
  CHECK(old_build_was_traced_again());
}

TEST_CASE("try does not pass a build of which nothing could be timed") {
  const TryProject project;
  project.tries(5, "k/a: {does: unsupported}");
  CHECK_THAT(project.tries(0, "k/a: {}"), !ContainsSubstring("old build"));
}

TEST_CASE("after try, a command that finds no project says whose kernels it uses") {
  using namespace kernelgate::supervise;
  const TryProject project;
  project.script("cases: {ladder/a: {}}", "kernelgate-suite");
  const auto listed = [] {
    return run_program({"./kernelgate", "list"}, Errors::with_output, Seconds(60)).output;
  };
  CHECK_THAT(listed(), ContainsSubstring("holds kernelgate's own kernels"));
  CHECK(run_program({"./kernelgate", "check"}, Errors::with_output, Seconds(60)).status == 2);
  std::filesystem::create_directory("kernelgate-suites");
  std::ofstream("kernelgate-suites/own.txt") << (project.folder() / "kernelgate-suite").string();
  CHECK(listed() == "ladder/a\n");

  std::filesystem::remove("kernelgate-suite");
  std::filesystem::create_directory("mine");
  std::filesystem::current_path("mine");
  CHECK_THAT(
      run_program({"../kernelgate", "record", "--resources"}, Errors::with_output, Seconds(60))
          .output,
      ContainsSubstring("holds kernelgate's own kernels"));
}

TEST_CASE("try says why it shows no resources") {
  const TryProject project;
  CHECK_THAT(project.tries(0, "uncounted/a: {}"),
             ContainsSubstring("ptxas fatal") && ContainsSubstring("could not be counted"));
}

TEST_CASE("try --sanitizer gives the line, times nothing, and keeps no build") {
  const TryProject project;
  project.script("", "compute-sanitizer");
  const Words memcheck{"--sanitizer", "memcheck"};
  CHECK_THAT(project.tries(3, R"(k/t: {kind: test, says: "========= at k()+0x20 in k.cu:16\n"})",
                           memcheck),
             ContainsSubstring("\n  at k()+0x20 in k.cu:16") &&
                 ContainsSubstring("Repeat: ./kernelgate try k.cu --sanitizer memcheck"));
  CHECK_THAT(
      project.tries(0, "k/t: {kind: test}, k/a: {us: 100}", memcheck),
      ContainsSubstring("pass: 2 cases on Fake 0 under memcheck") && !ContainsSubstring("GFLOPS"));
  CHECK_THAT(project.tries(0, "k/a: {us: 1000}"), !ContainsSubstring("old build"));
}

TEST_CASE("try gives its own command for the line of a crash") {
  const TryProject project;
  const std::string command = "./kernelgate try k.cu '-DN=1' --sanitizer memcheck";
  // The real worker gives this advice for an illegal address.
  CHECK_THAT(project.tries(3, "k/t: {kind: test, does: crash, says: verify --sanitizer memcheck}"),
             ContainsSubstring(command));
  CHECK_THAT(project.tries(3, "k/t: {kind: test, does: wrong}"), !ContainsSubstring(command));
}

TEST_CASE("try goes on after a quick crash, and stops once crashes and hangs have cost 3 s") {
  const TryProject project;
  CHECK_THAT(
      project.tries(3,
                    "k/a: {kind: test, does: crash}, k/b: {kind: test}, "
                    "k/c: {kind: test, does: hang}, k/d: {kind: test}, k/e: {kind: test}",
                    {"--timeout", "3"}),
      ContainsSubstring("(2 of 3 cases") && ContainsSubstring("2 more cases of k were not run"));
}

TEST_CASE("one kernel's hangs keep no other from being verified and timed") {
  const TryProject project;
  const std::string good = "l/a: {kind: test}, l/b: {kind: test}, l/t: {us: 123}";
  const std::string bad = "k/a: {kind: test, does: hang}, k/b: {kind: test}, k/t: {us: 456}, ";
  CHECK_THAT(project.tries(3, bad + good, {"--timeout", "1.5"}),
             ContainsSubstring("(1 of 3 cases") && ContainsSubstring("123.0 us") &&
                 !ContainsSubstring("k/t"));
  CHECK_THAT(project.tries(0, good), !ContainsSubstring("old build"));
  CHECK_THAT(project.tries(3, "k/a: {kind: test, does: wrong}, l/t: {us: 246}"),
             ContainsSubstring("regression: l/t"));
}

TEST_CASE("try verifies a larger timed case, and repeats a wrong timing with all its cases") {
  const TryProject project;
  CHECK_THAT(project.tries(3, "k/t: {kind: test}, k/a: {bytes: 99, wrong_after: k/t}"),
             ContainsSubstring("keeps state"));
  const std::string stateful = "k/a: {}, k/b: {wrong_after: k/a}";
  const std::string repeat = "./kernelgate try k.cu '-DN=1' --seed 1\n";
  CHECK_THAT(project.tries(3, stateful), ContainsSubstring("Repeat: " + repeat));
  project.tries(0, "k/a: {}, k/b: {}");
  CHECK_THAT(project.tries(3, stateful), ContainsSubstring("To repeat:\n  " + repeat));
}
#endif
