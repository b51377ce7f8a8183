#include "counters/collect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "report/text.hpp"
#include "supervise/process.hpp"

namespace kernelgate::counters {
namespace {

namespace fs = std::filesystem;

std::string ncu_program() {
  if (const auto found = supervise::find_cuda_tool("ncu")) return found->string();
  throw io::Error(
      "ncu was not found. Install Nsight Compute, which comes with the CUDA toolkit, "
      "and put ncu on PATH.",
      io::Exit::no_gpu);
}

// ncu reads a percent sign in the name of its output as the start of a macro.
std::string ncu_export_name(const fs::path& file) {
  return report::replaced(fs::absolute(file).string(), "%", "%%");
}

// Watches ncu's messages, since the worker carries on when ncu cannot profile it, and keeps the
// table that ncu prints last.
class NcuOutput {
 public:
  explicit NcuOutput(std::function<void(const std::string&)> pass_on)
      : pass_on_(std::move(pass_on)) {}

  void read(const std::string& line) {
    const auto says = [&](std::string_view text) { return line.find(text) != std::string::npos; };
    // A worker's death is reported as its case's.
    if (says("==ERROR==") && !says("The application returned")) {
      errors_ += "\n  " + report::plain_text(line);
    } else if (!table_.empty() || is_ncu_header(line)) {
      table_ += line + '\n';
    } else if (!says("==PROF==") && !says("unmodified GPU clocks") && !says("No kernels were")) {
      pass_on_(line);
    }
  }

  [[nodiscard]] const std::string& table() const { return table_; }

  void throw_errors() const {
    if (errors_.find("ERR_NVGPUCTRPERM") != std::string::npos) {
      throw io::Error(
          "this user may not read the GPU's counters (ERR_NVGPUCTRPERM). On Linux, put `options "
          "nvidia NVreg_RestrictProfilingToAdminUsers=0` in a .conf file in /etc/modprobe.d and "
          "reboot, or start the container with --cap-add SYS_ADMIN. On Windows, also for WSL2, an "
          "administrator must open the NVIDIA Control Panel, tick Desktop > Enable Developer "
          "Settings, and allow all users under Developer > Manage GPU Performance Counters.",
          io::Exit::no_gpu);
    }
    if (!errors_.empty()) throw io::Error("ncu failed:" + errors_);
  }

 private:
  std::function<void(const std::string&)> pass_on_;
  std::string errors_;
  std::string table_;
};

supervise::WorkerOptions under_ncu(const Collection& collection) {
  auto wrapped = collection.worker;
  wrapped.wrapper = {ncu_program(),
                     "--profile-from-start=off",
                     "--clock-control=none",
                     "--metrics=" + ncu_metric_list(collection.arch),
                     "--csv",
                     "--page=raw",
                     "--print-units=base"};
  if (const fs::path& file = collection.report_file; !file.empty()) {
    wrapped.wrapper.insert(wrapped.wrapper.end(),
                           {"--force-overwrite", "--export", ncu_export_name(file)});
  }
  return wrapped;
}

void profile_each(supervise::Worker& worker, const std::vector<ProfiledCase*>& cases,
                  const Collection& collection, const NcuOutput& output) {
  std::shared_mutex own_card;
  std::shared_mutex& card = collection.card != nullptr ? *collection.card : own_card;
  {
    const std::shared_lock together(card);
    worker.size(cases.front()->result.name, collection.seed);  // for the context and its libraries
  }
  const std::scoped_lock turn(card);
  std::size_t done = 0;
  for (ProfiledCase* profiled : cases) {
    model::CaseResult& result = profiled->result;
    collection.on_case(fmt::format("[{}/{}] {}", ++done, cases.size(), result.name));
    model::CaseResult reply = worker.profile(result.name, collection.seed).result;
    reply.name = result.name;
    reply.source = result.source;
    result = std::move(reply);
    output.throw_errors();
  }
}

// Fills in the results, and returns ncu's table. A case that crashes starts a new ncu.
std::string run_under_ncu(const std::vector<ProfiledCase*>& cases, const Collection& collection) {
  NcuOutput output(collection.on_progress);
  auto wrapped = under_ncu(collection);
  wrapped.on_output = [&](const std::string& line) { output.read(line); };
  if (const fs::path& file = collection.report_file; !file.empty()) {
    fs::create_directories(fs::absolute(file).parent_path());
    fs::remove(file);
  }

  supervise::Worker worker(wrapped);
  try {
    worker.open();
    profile_each(worker, cases, collection, output);
    worker.close();
  } catch (const io::Error&) {
    output.throw_errors();  // ncu's own complaint explains more than the worker's silence
    throw;
  }
  output.throw_errors();
  return output.table();
}

}  // namespace

void start_ncu(const Collection& collection) {
  supervise::Worker(under_ncu(collection)).start_spare();
}

void collect_counters(std::vector<ProfiledCase>& cases, const Collection& collection) {
  std::vector<ProfiledCase*> sound;
  sound.reserve(cases.size());
  for (ProfiledCase& profiled : cases) sound.push_back(&profiled);

  // Only a process in which nothing went wrong is sure to leave a whole table.
  std::string table;
  for (bool repeat = true; repeat && !sound.empty();) {
    table = run_under_ncu(sound, collection);
    repeat = std::ranges::any_of(sound, [](const ProfiledCase* c) { return c->result.failed(); });
    std::erase_if(sound,
                  [](const ProfiledCase* c) { return c->result.status != model::Status::ok; });
  }
  if (sound.empty()) return;

  // One case that only copies memory leaves ncu nothing to print.
  const auto launches =
      split_at_markers(table.empty() ? std::vector<NcuLaunch>() : parse_ncu_csv(table));
  if (launches.size() != sound.size()) {
    throw io::Error(fmt::format("ncu's table marks {}, but {} were profiled",
                                report::counted(launches.size(), "case"), sound.size()));
  }
  for (std::size_t i = 0; i < sound.size(); ++i) {
    sound[i]->launches = launches[i].size();
    sound[i]->counters = counters_of(launches[i]);
  }
  if (!collection.report_file.empty())
    collection.on_progress(fmt::format("Kept {}", collection.report_file.string()));
}

}  // namespace kernelgate::counters
