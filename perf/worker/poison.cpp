#include "worker/poison.hpp"

#include <chrono>

namespace kernelgate::worker {
namespace {

constexpr std::chrono::seconds most_time_to_ask{3};

PoisonRead name_of_read(const Case::State& c, const Buffer& buffer, Part part) {
  const std::string& name = buffer.spec().name;
  if (part != matrix_itself) {
    const std::string text = (part == front_guard  ? "reads before the start of "
                              : part == rear_guard ? "reads past the end of "
                                                   : "reads the padding between the rows of ") +
                             name;
    return {text, text};
  }
  const auto own_words = c.if_read.find(buffer.first_element());
  return {"reads " + name,
          own_words != c.if_read.end() ? own_words->second
          : buffer.spec().role == Role::workspace
              ? "uses the workspace before writing it"
              : "reads " + name + " before writing it: an output that it adds to is an `inout`"};
}

}  // namespace

std::optional<PoisonRead> find_poison_read(Case::State& c, const Buffer& result, Index index,
                                           cudaStream_t stream) {
  const auto start = std::chrono::steady_clock::now();
  const Region& region = result.region();
  const auto value_with = [&](const Buffer* poisoned, unsigned parts, std::uint32_t shared_word) {
    for (Buffer& buffer : c.buffers) buffer.reset(stream, &buffer == poisoned ? parts : 0);
    c.prepare_launch(stream);
    fill_shared_memory(shared_word, stream);
    check(cudaStreamSynchronize(stream));
    run_launch(c.launch, stream);
    c.collect_results();
    check(cudaDeviceSynchronize());
    return result.bits_at(region.position_of(index));
  };
  const auto is_stray_nan = [&](Bits bits) {
    return is_nan(decode(region.element, bits)) && bits != region.poison;
  };
  const Bits clean = value_with(nullptr, 0, 0);
  // A large poison shows as any change, which says nothing if the value changes by itself.
  if (c.large_poison ? value_with(nullptr, 0, 0) != clean : is_stray_nan(clean))
    return std::nullopt;
  const auto shows = [&](const Buffer* poisoned, unsigned parts, std::uint32_t shared_word) {
    if (std::chrono::steady_clock::now() - start > most_time_to_ask) return false;
    const Bits bits = value_with(poisoned, parts, shared_word);
    return c.large_poison ? bits != clean : is_stray_nan(bits);
  };
  std::vector<PoisonRead> reads;
  for (const Buffer& buffer : c.buffers) {
    if (!shows(&buffer, every_part, 0)) continue;
    for (const Part part : {rear_guard, front_guard, row_padding, matrix_itself}) {
      if (shows(&buffer, part, 0)) reads.push_back(name_of_read(c, buffer, part));
    }
  }
  if (shows(nullptr, 0, shared_poison(c))) {
    reads.push_back({"reads shared memory", "reads shared memory that it never wrote"});
  }
  if (reads.empty()) return std::nullopt;
  PoisonRead all = reads.front();
  for (std::size_t i = 1; i < reads.size(); ++i) all.text += ". It also " + reads[i].text;
  return all;
}

}  // namespace kernelgate::worker
