#include "io/files.hpp"
#include "io/json_object.hpp"
#include "model/figures.hpp"
#include "model/run_file.hpp"

namespace kernelgate::model {
namespace {

io::JsonObject to_object(const Device& device) {
  return io::JsonObject()
      .text("name", device.name)
      .text("arch", device.arch)
      .text("uuid", device.uuid)
      .number("peak_gflops", device.peak_gflops)
      .number("peak_gbps", device.peak_gbps);
}

io::JsonObject to_object(const Build& build) {
  return io::JsonObject()
      .text("id", build.id)
      .text("commit", build.commit)
      .flag("debug", build.debug);
}

io::JsonObject to_object(const Machine& machine) {
  return io::JsonObject()
      .number("stolen", machine.stolen)
      .number("longest_gap_us", machine.longest_gap_us)
      .number("clock_mhz", machine.clock_mhz)
      .number("memory_clock_mhz", machine.memory_clock_mhz)
      .number("temperature_c", machine.temperature_c)
      .number("power_w", machine.power_w)
      .texts("throttling", machine.throttling)
      .number("other_processes", machine.other_processes);
}

io::JsonObject to_object(const Control& control) {
  return io::JsonObject()
      .text("name", control.name)
      .text("bound", name_of(control.bound))
      .numbers("us", control.us);
}

io::JsonObject to_object(const Rule& rule) {
  return io::JsonObject()
      .text("faster", rule.faster)
      .text("slower", rule.slower)
      .number("factor", rule.factor);
}

io::JsonObject to_object(const CaseResult& measured) {
  return io::JsonObject()
      .text("name", measured.name)
      .text("status", name_of(measured.status))
      .text("message", measured.message)
      .text("source", measured.source)
      .number("flops", measured.flops)
      .number("bytes", measured.bytes)
      .number("intensity", measured.intensity)
      .text("bound", name_of(measured.bound))
      .text("reference", measured.reference)
      .flag("disturbed", measured.disturbed)
      .number("clock_mhz", measured.clock_mhz)
      .numbers("placement_us", measured.placement_us)
      .numbers("kernel_us", measured.kernel_us)
      .numbers("reference_us", measured.reference_us);
}

template <class Item>
std::vector<io::JsonObject> to_objects(const std::vector<Item>& items) {
  std::vector<io::JsonObject> objects;
  objects.reserve(items.size());
  for (const Item& item : items) objects.push_back(to_object(item));
  return objects;
}

}  // namespace

std::string format_run(const Run& run) {
  io::JsonObject software;
  for (const auto& [name, version] : run.software) software.text(name, version);
  return io::JsonObject()
      .number("format", 1)
      .text("method", run.method)
      .text("date", run.date)
      .number("seed", run.seed)
      .raw("device", to_object(run.device).line())
      .raw("software", software.line())
      .raw("build", to_object(run.build).line())
      .raw("machine", to_object(run.machine).line())
      .texts("notes", run.notes)
      .objects("controls", to_objects(run.controls))
      .objects("rules", to_objects(run.rules))
      .objects("cases", to_objects(run.cases))
      .file();
}

void write_run(const std::filesystem::path& path, const Run& run) {
  io::write_file(path, format_run(run));
}

}  // namespace kernelgate::model
