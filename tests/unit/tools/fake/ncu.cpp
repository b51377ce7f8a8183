// Stands in for both ncu and the suite that it wraps. It prints its table, and writes its
// report, only on a clean exit. FAKE_NCU names a way to misbehave. A suite named "old"
// executes fewer instructions.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr const char* listing =
    R"({"protocol": 2, "debug": false, "baselines": "", "rules": [], )"
    R"("cases": [{"name": "good/padded", "kernel": "good", "kind": "time", "source": "a.cu"}, )"
    R"({"name": "good/transfer", "kernel": "good", "kind": "time", "source": "a.cu"}, )"
    R"({"name": "bad/crash", "kernel": "bad", "kind": "time", "source": "b.cu"}, )"
    R"({"name": "good/newer", "kernel": "good", "kind": "time", "source": "a.cu"}, )"
    R"({"name": "bad/unpadded", "kernel": "bad", "kind": "time", "source": "b.cu"}, )"
    R"({"name": "bad/strided", "kernel": "bad", "kind": "sweep", "source": "b.cu"}], )"
    R"("counter_rules": [{"case": "good/padded", "counter": "conflicts_per_request", "at_most": 0.5}, )"
    R"({"case": "good/padded", "counter": "sectors_per_request", "at_least": 4}, )"
    R"({"case": "bad/unpadded", "counter": "conflicts_per_request", "at_most": 0.5}, )"
    R"({"case": "bad/strided", "counter": "sectors_per_request", "at_most": 4.1}]})";

constexpr const char* csv_header =
    R"("ID","Kernel Name","l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio",)"
    R"("l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum",)"
    R"("smsp__inst_executed_op_shared_ld.sum","dram__bytes.sum","smsp__inst_executed.sum")"
    "\n"
    R"("","","sector","","inst","byte","inst")"
    "\n";

void reply(const std::string& json) { std::cout << "@kernelgate " << json << std::endl; }

std::string row(const std::string& kernel, const std::string& sectors, const std::string& conflicts,
                const std::string& instructions = "0") {
  return R"("0",")" + kernel + R"(",")" + sectors + R"(",")" + conflicts +
         R"(","1,000","2,048",")" + instructions + "\"\n";
}

int serve(bool profiles, const std::string& report, const std::string& fault,
          const std::string& instructions) {
  std::string rows;
  bool has_profiled = false;
  for (std::string request; std::getline(std::cin, request);) {
    const auto asks = [&](const char* word) { return request.find(word) != std::string::npos; };
    if (asks("\"list\"")) {
      reply(listing);
    } else if (asks("\"open\"")) {
      reply(fault == "no_gpu" ? R"({"no_gpu": "there is no driver"})"
                              : R"({"method": "fake", "software": {}, "device": )"
                                R"({"name": "Fake Card", "arch": "sm_89", "uuid": "fake-ncu"}})");
    } else if (asks("crash")) {
      return 1;
    } else if (asks("\"trace\"") && !profiles) {
      reply(
          R"({"name": "x", "status": "ok", "kernels": [{"name": "first", "grid": [4, 2, 1], )"
          R"("block": [96, 1, 1], "registers": 40, "shared_bytes": 0, "us": 7, "occupancy": 0.75}]})");
    } else if (asks("\"size\"")) {
      reply(R"({"name": "x", "status": "ok", "data_bytes": 4})");
    } else if (asks("newer")) {
      reply(R"({"name": "x", "status": "unsupported", "message": "needs sm_90"})");
    } else {
      if (fault == "denied")
        std::cout << "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission\n";
      if (fault == "busy")
        std::cout << "==ERROR== Profiling failed because a driver resource was unavailable.\n";
      std::cout << "==PROF== Profiling \"kernel\": 0%....50%....100% - 4 passes\n";
      if (std::exchange(has_profiled, true) && fault != "unmarked")
        rows += row("kernelgate_case_marker", "0", "0");
      const std::string sectors = fault == "lacking" ? "n/a" : asks("strided") ? "32.00" : "4.00";
      if (!asks("transfer"))
        rows += row("first", sectors, asks("unpadded") ? "31,000" : "0", instructions);
      if (asks("good/padded")) rows += row("second", sectors, "0");
      reply(R"({"name": "x", "status": "ok", "flops": 8192, "intensity": 0.25})");
    }
  }
  if (!report.empty()) std::ofstream(report) << rows;
  if (profiles)
    std::cout << (rows.empty() ? "==WARNING== No kernels were profiled.\n" : csv_header) << rows;
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const auto value_of = [&](const char* flag) {
    const auto found = std::find(words.begin(), words.end() - 1, flag);
    return found == words.end() - 1 ? std::string() : *(found + 1);
  };
  const auto has = [&](const char* flag) { return std::ranges::count(words, flag) != 0; };
  const bool profiles = has("--csv");
  const bool as_needed = has("--profile-from-start=off") && has("--clock-control=none") &&
                         has("--page=raw") && has("--print-units=base");
  if (profiles && !as_needed) return 1;
  const char* fault = std::getenv("FAKE_NCU");
  const bool old = argc > 2 && std::filesystem::path(words[words.size() - 2]).stem() == "old";
  return serve(profiles, value_of("--export"), fault != nullptr ? fault : "",
               old ? "1,000,000" : "1,040,000");
}
