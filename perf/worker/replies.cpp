#include "worker/replies.hpp"

#include "worker/bound.hpp"

namespace kernelgate::worker {
namespace {

using nlohmann::json;

double rounded(double value, double steps_in_one) {
  return std::round(value * steps_in_one) / steps_in_one;
}

json rounded(std::vector<double> values, double steps_in_one) {
  for (double& value : values) value = rounded(value, steps_in_one);
  return values;
}

// A single product in TF32 or FP16 errs by about 2^-11.
bool is_held_to_fp32(const Case::State& c) {
  return c.has_answer() && std::ranges::all_of(c.buffers, [](const Buffer& buffer) {
           const BufferSpec& spec = buffer.spec();
           return (spec.element == Element::f32 || spec.element == Element::f64) &&
                  spec.tolerance.relative < 0x1p-13 && spec.tolerance.absolute < 0x1p-23;
         });
}

void describe_times(const Measurement& m, json& reply) {
  reply.update({{"placement_samples", m.placement_samples},
                {"idle_clock_mhz", std::round(m.idle_clock_mhz)},
                {"disturbed", m.disturbed}});
  if (m.unwitnessed_share > 0) reply["stolen"] = rounded(m.unwitnessed_share, 1e4);
  add_samples(reply, "kernel_", m.kernel);
  if (!m.reference.us.empty()) add_samples(reply, "reference_", m.reference);
  if (m.warm.us.empty()) return;
  add_samples(reply, "warm_", m.warm);
  reply["warm_placement_samples"] = m.warm_placement_samples;
}

void describe_bound(const Case::State& c, double us, const Card& card, json& reply) {
  const CaseBound bound = c.bound ? declared_bound(*c.bound)
                                  : measured_bound({.flops = c.flops.has_value(),
                                                    .bytes = c.bytes.has_value(),
                                                    .data_bytes = c.data_bytes},
                                                   us, card);
  reply["bound"] = bound.memory ? "memory" : "compute";
  if (bound.dram_share) reply["dram_share"] = rounded(*bound.dram_share, 1e3);
}

}  // namespace

std::string line_of(const json& reply) {
  return reply.dump(-1, ' ', false, json::error_handler_t::replace);
}

// To the nanosecond, which keeps run files short.
void add_samples(json& object, const std::string& prefix, Samples samples) {
  for (double& us : samples.us) us = std::max(us, 1e-3);
  object[prefix + "us"] = rounded(samples.us, 1e3);
  if (!samples.stolen_us.empty()) object[prefix + "stolen_us"] = rounded(samples.stolen_us, 1e3);
  if (!samples.clock_mhz.empty()) object[prefix + "clock_mhz"] = rounded(samples.clock_mhz, 1);
}

void describe_work(const Case::State& c, json& reply) {
  if (c.flops) reply["flops"] = *c.flops;
  if (c.bytes) reply["bytes"] = *c.bytes;
  if (c.intensity) reply["intensity"] = *c.intensity;
  if (c.flops && is_held_to_fp32(c)) reply["full_precision"] = true;
  if (!c.unchecked.empty()) reply["unchecked"] = c.unchecked;
  const bool uses_host_memory = std::ranges::any_of(
      c.buffers, [](const Buffer& b) { return b.spec().layout.memory != Memory::device; });
  reply["bound"] = c.host_time || uses_host_memory ? "host"
                   : c.bytes && !c.flops           ? "memory"
                                                   : "compute";
}

void describe_figures(const Case::State& c, const CaseFigures& figures, const Card& card,
                      json& reply) {
  describe_times(figures.times, reply);
  if (!figures.gap_us.empty())
    reply.update({{"gap_us", rounded(figures.gap_us, 1e3)}, {"gaps", figures.gaps}});
  if (figures.overflows_queue) reply["bound"] = "host";
  if (reply["bound"] != "host")
    describe_bound(c, std::ranges::min(figures.times.kernel.own_us()), card, reply);
  if (c.reference)
    reply.update({{"reference", c.reference_name}, {"reference_version", c.reference_version}});
  if (!c.tuning.empty()) reply["tuning"] = c.tuning;
  reply["notes"] = c.notes;

  const Survey& survey = figures.survey;
  if (survey.repeatable) reply["repeatable"] = *survey.repeatable;
  if (survey.error) {
    reply["error_eps"] = rounded(survey.error->eps, 1e4);
    reply["error_slack_eps"] = survey.error->slack_eps;
  }
  // Without a trace, a wait for the GPU would count as the launcher's own time.
  if (!figures.traced) return;
  reply["host_us"] = std::max(rounded(survey.host_us, 10), 0.1);
  reply["operations"] = figures.operations;
  reply["memory_bytes"] = survey.memory_bytes;
  if (survey.reference_memory_bytes)
    reply["reference_memory_bytes"] = *survey.reference_memory_bytes;
  reply["capturable"] = figures.not_capturable.empty();
  if (!figures.not_capturable.empty()) reply["not_capturable"] = figures.not_capturable;
  if (figures.needs_restart) reply["restart"] = true;
}

json describe_kernels(const std::vector<KernelRecord>& kernels) {
  json list = json::array();
  for (const KernelRecord& kernel : kernels) {
    list.push_back({{"name", kernel.name},
                    {"grid", kernel.grid},
                    {"block", kernel.block},
                    {"registers", kernel.registers},
                    {"shared_bytes", kernel.shared_bytes},
                    {"us", rounded(kernel.us, 1e3)},
                    {"occupancy", kernel.occupancy},
                    {"code", kernel.code}});
  }
  return list;
}

}  // namespace kernelgate::worker
