#include "io/json_output.hpp"
#include "model/figures.hpp"
#include "model/fingerprint.hpp"
#include "model/run_file.hpp"

namespace kernelgate::model {
namespace {

using io::Json;
using io::or_null;

// A run file leaves out what is unknown, empty or false.
Json stated(Json object) {
  Json kept = Json::object();
  for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
    const bool blank = value.is_string() && value.get_ref<const std::string&>().empty();
    if (!value.empty() && !blank && value != false) kept[key] = std::move(value);
  }
  return kept;
}

Json to_object(const Device& device) {
  return stated({{"name", public_device_name(device.name)},
                 {"arch", device.arch},
                 {"uuid", fingerprint(device.uuid)},
                 {"peak_gflops", or_null(device.peak_gflops)},
                 {"peak_gbps", or_null(device.peak_gbps)},
                 {"l2_bytes", or_null(device.l2_bytes)}});
}

Json to_object(const Build& build) {
  return stated({{"id", build.id}, {"commit", build.commit}, {"debug", build.debug}});
}

Json to_object(const Machine& machine) {
  return stated({{"stolen", or_null(machine.stolen)},
                 {"longest_gap_us", or_null(machine.longest_gap_us)},
                 {"clock_mhz", or_null(machine.clock_mhz)},
                 {"memory_clock_mhz", or_null(machine.memory_clock_mhz)},
                 {"temperature_c", or_null(machine.temperature_c)},
                 {"power_w", or_null(machine.power_w)},
                 {"throttling", machine.throttling},
                 {"other_processes", or_null(machine.other_processes)}});
}

Json to_object(const Control& control) {
  return stated({{"name", control.name},
                 {"bound", name_of(control.bound)},
                 {"us", control.us},
                 {"stolen_us", control.conditions.stolen_us},
                 {"clock_mhz", control.conditions.clock_mhz}});
}

Json to_object(const Rule& rule) {
  return {{"faster", rule.faster}, {"slower", rule.slower}, {"factor", rule.factor}};
}

Json to_object(const CaseResult& measured) {
  Json object = stated({{"name", measured.name},
                        {"status", name_of(measured.status)},
                        {"message", measured.message},
                        {"source", measured.source},
                        {"flops", or_null(measured.flops)},
                        {"bytes", or_null(measured.bytes)},
                        {"intensity", or_null(measured.intensity)},
                        {"bound", name_of(measured.bound)},
                        {"reference", measured.reference},
                        {"disturbed", measured.disturbed},
                        {"stolen", or_null(measured.stolen)},
                        {"sweep", measured.sweep},
                        {"full_precision", measured.full_precision},
                        {"unchecked", measured.unchecked},
                        {"deviation", or_null(measured.deviation)},
                        {"estimate_us", or_null(measured.estimate_us)},
                        {"reference_estimate_us", or_null(measured.reference_estimate_us)},
                        {"warm_estimate_us", or_null(measured.warm_estimate_us)},
                        {"dram_share", or_null(measured.dram_share)},
                        {"idle_clock_mhz", or_null(measured.idle_clock_mhz)},
                        {"clock_mhz", or_null(measured.clock_mhz)},
                        {"placement_us", measured.placement_us},
                        {"placement_samples", measured.placement_samples},
                        {"kernel_us", measured.kernel_us},
                        {"kernel_stolen_us", measured.kernel_conditions.stolen_us},
                        {"kernel_clock_mhz", measured.kernel_conditions.clock_mhz},
                        {"reference_us", measured.reference_us},
                        {"reference_stolen_us", measured.reference_conditions.stolen_us},
                        {"reference_clock_mhz", measured.reference_conditions.clock_mhz},
                        {"warm_placement_samples", measured.warm_placement_samples},
                        {"warm_us", measured.warm_us},
                        {"warm_stolen_us", measured.warm_conditions.stolen_us},
                        {"warm_clock_mhz", measured.warm_conditions.clock_mhz},
                        {"gap_us", measured.gap_us},
                        {"operations", or_null(measured.operations)},
                        {"gaps", or_null(measured.gaps)},
                        {"host_us", or_null(measured.host_us)},
                        {"memory_bytes", or_null(measured.memory_bytes)},
                        {"reference_memory_bytes", or_null(measured.reference_memory_bytes)},
                        {"tuning", measured.tuning},
                        {"error_eps", or_null(measured.error_eps)},
                        {"error_slack_eps", or_null(measured.error_slack_eps)},
                        {"not_capturable", measured.not_capturable}});
  // Of these two, false is a finding.
  if (measured.repeatable) object["repeatable"] = *measured.repeatable;
  if (measured.capturable) object["capturable"] = *measured.capturable;
  return object;
}

template <class Item>
Json to_objects(const std::vector<Item>& items) {
  Json objects = Json::array();
  for (const Item& item : items) objects.push_back(to_object(item));
  return objects;
}

}  // namespace

std::string format_run(const Run& run) {
  Json file = stated(
      {{"format", 1}, {"method", run.method}, {"date", run.date}, {"seed", or_null(run.seed)}});
  file["device"] = to_object(run.device);
  file["software"] = stated(run.software);
  file["build"] = to_object(run.build);
  file["machine"] = to_object(run.machine);
  if (!run.notes.empty()) file["notes"] = run.notes;
  file["controls"] = to_objects(run.controls);
  file["rules"] = to_objects(run.rules);
  file["cases"] = to_objects(run.cases);
  return io::json_file(file);
}

}  // namespace kernelgate::model
