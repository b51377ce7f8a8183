// Describes kernels to kernelgate. A case declares its buffers, its work and the right answer; the
// harness allocates, fills, guards, times and compares.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>
// The rest of <functional> would take a quarter of the time that `try` spends compiling.
#if defined(KERNELGATE_TRY) && defined(__GLIBCXX__)
#include <bits/std_function.h>
#else
#include <functional>
#endif

#include <kernelgate/element.hpp>
#include <kernelgate/grid.hpp>
#include <kernelgate/layout.hpp>

namespace kernelgate {

// Queues work on the stream, and joins any side streams to it before it returns.
using Launch = std::function<void(cudaStream_t)>;

// Selects an overload for a launcher with no stream parameter, which uses the default stream.
template <class F, class... Arguments>
using IfStreamless = std::enable_if_t<
    std::conjunction_v<std::is_invocable<F&, Arguments...>,
                       std::negation<std::is_invocable<F&, Arguments..., cudaStream_t>>>>;

// Gives one element's value on the host. `random` is uniform in [-1, 1) and follows the seed.
// Without a Fill the GPU writes `random` itself. A byte gets any of its values, and a wider integer
// a whole number below 100.
using Fill = std::function<double(Index row, Index col, double random)>;

// Fills that the GPU makes itself, so that their size costs nothing. A floating-point input with
// `normal` or with no Fill has no range, so it is also tried with large values and with zeros.
Fill normal(double mean = 0, double deviation = 1);
Fill uniform(double low, double high);  // an integer type gets it rounded down
Fill indices(Index count);              // whole numbers from 0 to count - 1

// Your own data: one value for each element, row after row. They are copied.
Fill values(Element element, const void* data, std::size_t count);
template <class T>
Fill values(const std::vector<T>& data) {
  return values(element_of<T>(), data.data(), data.size());
}

// |got - want| <= absolute + relative * (scale ? scale[row * cols + col] : |want|).
// `scale` points into a workspace that the case's `expect` fills. Where `relative` stands alone, an
// element near zero counts as being of the usual size.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
  const float* scale = nullptr;
  bool suits_type = false;  // adds what `close` allows
};

// Allows the rounding that suits the type and the problem, both for each element and for their root
// mean square. Integers must be equal.
inline constexpr Tolerance close{0, 0, nullptr, true};

// Thrown from a Setup or a Launch: this card cannot run the case. Any other exception makes the
// case wrong.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws unless `status` is cudaSuccess, naming the error and the caller's place.
void check(cudaError_t status, const char* file = __builtin_FILE(), int line = __builtin_LINE());

enum class Bound { compute, memory };

// Maps a pointer into one of the case's buffers to the same element of its host copy.
class Host {
 public:
  template <class T>
  T* operator()(T* pointer) const {
    return static_cast<T*>(copy_of(pointer));
  }

 protected:
  ~Host() = default;

 private:
  virtual void* copy_of(const void* pointer) const = 0;
};

class Case {
 public:
  struct State;
  explicit Case(State& state) : state_(state) {}

  template <class T>
  const T* input(const std::string& name, Layout layout, const Fill& fill = {}) {
    return static_cast<T*>(add(Role::input, element_of<T>(), name, layout, {}, {}, fill));
  }
  template <class T>
  T* output(const std::string& name, Layout layout, Tolerance tolerance = {}) {
    return static_cast<T*>(add(Role::output, element_of<T>(), name, layout, {}, tolerance, {}));
  }
  template <class T>
  T* inout(const std::string& name, Layout layout, Tolerance tolerance = {},
           const Fill& fill = {}) {
    return static_cast<T*>(add(Role::inout, element_of<T>(), name, layout, {}, tolerance, fill));
  }
  template <class T>
  const T* input(const std::string& name, const Shape& s, const Fill& fill = {}) {
    return static_cast<T*>(add(Role::input, element_of<T>(), name, s, s.sizes, {}, fill));
  }
  template <class T, class Given>
  const T* input(const std::string& name, const std::vector<Given>& data) {
    return input<T>(name, shape(data.size()), values(data));
  }
  template <class T, class Given>
  const T* input(const std::string& name, const Shape& s, const std::vector<Given>& data) {
    return input<T>(name, s, values(data));
  }
  template <class T>
  T* output(const std::string& name, const Shape& s, Tolerance tolerance = {}) {
    return static_cast<T*>(add(Role::output, element_of<T>(), name, s, s.sizes, tolerance, {}));
  }
  template <class T>
  T* inout(const std::string& name, const Shape& s, Tolerance tolerance = {},
           const Fill& fill = {}) {
    return static_cast<T*>(add(Role::inout, element_of<T>(), name, s, s.sizes, tolerance, fill));
  }
  // Guarded device memory that holds garbage when the verified launch starts.
  void* workspace(std::size_t bytes);
  // No earlier kernel writes this input, so a dependent launch may read it before it waits.
  void constant(const void* input);
  // What to say of a kernel that reads this output before it writes it.
  void if_read(const void* output, std::string explanation);
  // If this case is wrong and the same kernel passes `alternative`, the failure ends in `advice`.
  void suggest(std::string advice, std::function<void(Case&)> alternative);

  // The work of one launch. Give `flops`, or only `bytes` where memory is the limit.
  void flops(double count);
  void bytes(double count);
  // What limits it: the SM clock or the DRAM. By default that is measured from the size of its
  // data and its time.
  void bound(Bound limit);
  // The FLOP per byte of global memory traffic that you predict, for the roofline.
  void intensity(double flops_per_byte);

  void launch(Launch kernel);
  // Untimed: writes the right answer to the same outputs. A case fails without one of these three.
  void expect(Launch answer);
  void expect_on_host(std::function<void(const Host&)> answer);
  // Where more than one answer is right: says whether the kernel's is. Beside an `expect`, it alone
  // judges the results that `expect` leaves untouched.
  void check(std::function<bool(const Host&)> is_right);
  // For a case whose values cannot be checked. It is still checked for unwritten outputs, overruns
  // and changed inputs, and reports count it apart from the cases that pass.
  void unchecked(std::string why);
  // Timed in turns with the kernel, never compared with it.
  void reference(std::string name, std::string version, Launch yardstick);

  // The same three for work on the default stream.
  template <class F, class = IfStreamless<F>>
  void launch(F kernel) {
    launch_on_default_stream(std::move(kernel));
  }
  template <class F, class = IfStreamless<F>>
  void expect(F answer) {
    expect(Launch([call = std::function<void()>(std::move(answer))](cudaStream_t) { call(); }));
  }
  template <class F, class = IfStreamless<F>>
  void reference(const std::string& name, const std::string& version, F yardstick) {
    reference_on_default_stream(name, version, std::move(yardstick));
  }

  // Times with the host's clock, for work whose cost is on the host or is the launch itself.
  void include_host_time();
  // Shown once in the report, however many cases say it.
  void note(std::string text);
  [[noreturn]] void unsupported(const std::string& why);

 private:
  void* add(Role role, Element element, const std::string& name, Layout layout,
            const std::vector<Index>& sizes, Tolerance tolerance, const Fill& fill);
  void launch_on_default_stream(std::function<void()> kernel);
  void reference_on_default_stream(std::string name, std::string version,
                                   std::function<void()> yardstick);
  State& state_;
};

// Runs only in a worker that holds a GPU, so listing cases needs none. It runs
// several times, with the buffers at other places each time.
using Setup = std::function<void(Case&)>;
using GridSetup = std::function<void(Case&, const Point&)>;

struct Result {
  enum class Verdict {
    pass,
    wrong,
    unchecked,    // it ran, and calls Case::unchecked
    unsupported,  // it declines this card, or needs more memory than is free
    not_run,      // there is no GPU, or an earlier crash has ended this process's use of it
  };
  Verdict verdict = Verdict::not_run;
  std::string message;  // the explanation that `kernelgate verify` gives; empty for a pass

  [[nodiscard]] bool passed() const { return verdict == Verdict::pass; }
};

std::ostream& operator<<(std::ostream& out, const Result& result);

// Checks one case in this process and on its current device, as `kernelgate verify` does, for tests
// of your own. Link kernelgate::verify. Without a GPU it throws if KERNELGATE_REQUIRE_GPU=1.
Result verify(const Setup& setup, std::uint32_t seed = 1);

// A respect in which cases differ. A report names the one that tells failing from passing cases.
struct Trait {
  std::string text;    // completes "Every failing case has ..."
  std::string advice;  // a sentence, such as the option that declares the limit
};

// Hardware counts that do not depend on noise.
enum class Counter {
  sectors_per_request,        // 32-byte sectors per global load instruction of a warp
  store_sectors_per_request,  // the same for stores
  conflicts_per_request,      // shared-memory bank conflicts per load instruction of a warp
};

// A case is named "<kernel>/<label>".
class Kernel {
 public:
  struct State;
  explicit Kernel(State& state) : state_(state) {}

  void test(const std::string& label, Setup setup);   // verified
  void time(const std::string& label, Setup setup);   // verified, timed and gated
  void sweep(const std::string& label, Setup setup);  // verified and timed on request
  void test(const Grid& grid, const GridSetup& setup);
  void time(const Grid& grid, const GridSetup& setup);
  void sweep(const Grid& grid, const GridSetup& setup);
  // Of the case added last. A fault is reported by its case of the least `size`.
  void traits(double size, std::vector<Trait> list);

  // On any card, `kernel` takes at least `factor` times as long as this one at `label`.
  void beats(const std::string& kernel, const std::string& label, double factor = 1);
  void counter_at_most(const std::string& label, Counter counter, double limit);
  void counter_at_least(const std::string& label, Counter counter, double limit);
  // Where annotations point. The default is the file that registers the kernel.
  void source(std::string path);

 private:
  State& state_;
};

struct Register {
  Register(std::string name, std::function<void(Kernel&)> describe,
           const char* file = __builtin_FILE());
};

}  // namespace kernelgate
