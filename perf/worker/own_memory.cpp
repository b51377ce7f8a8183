#include "worker/own_memory.hpp"

#include "worker/lone_launch.hpp"
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

// That of a buffer which few cases have, so that copying a buffer's guard band shows.
constexpr std::size_t poison_number = 62;

GuardedAllocations without_pool(Case::State& c, const std::function<void()>& work) {
  c.library.use_pool(false);
  try {
    const auto poison = static_cast<std::uint32_t>(poison_of(Element::f32, poison_number));
    const GuardedAllocations found = guard_allocations(work, poison);
    c.library.use_pool(true);
    return found;
  } catch (const std::exception&) {
    c.library.use_pool(true);
    throw;
  }
}

}  // namespace

std::size_t launch_without_pool(Case::State& c, cudaStream_t stream) {
  const auto [peak_bytes, overrun] = without_pool(c, [&] {
    c.reset_all(stream);
    launch_alone(c, c.launch, stream);
  });
  if (!overrun) return peak_bytes;
  std::string name = c.library.name_at(overrun->address);
  if (name.empty()) name = "an array that it allocated";
  throw WrongResult("wrote outside " + name, "wrote past the end of " + name + ", at byte " +
                                                 std::to_string(overrun->offset) + " of its " +
                                                 std::to_string(overrun->bytes));
}

std::size_t peak_bytes_of_reference(Case::State& c, cudaStream_t stream) {
  const auto launch = [&] {
    c.reset_inouts(stream, /*for_reference=*/true);
    launch_alone(c, c.reference, stream);
  };
  return without_pool(c, launch).peak_bytes;
}

}  // namespace kernelgate::worker
