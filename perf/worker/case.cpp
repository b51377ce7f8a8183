#include "worker/case.hpp"

#include <random>
#include <utility>

#include "worker/values.hpp"

namespace kernelgate {
namespace {

// No work, as in an empty shape, is the same as none declared.
std::optional<double> amount(double count) {
  return count > 0 ? std::optional(count) : std::nullopt;
}

// The driver hands out the same pages in every process. While this is held, it hands out others.
worker::Bytes random_gap() {
  constexpr std::size_t page_bytes = std::size_t{2} << 20;
  // An H100's times repeat every five pages.
  std::uniform_int_distribution<std::size_t> pages(1, 10);
  std::random_device entropy;
  return worker::allocate(pages(entropy) * page_bytes);
}

}  // namespace

Fill normal(double mean, double deviation) {
  if (!std::isfinite(mean + deviation) || deviation < 0) {
    throw std::runtime_error("normal() needs a finite mean and a deviation of 0 or more");
  }
  return worker::Distribution{worker::Distribution::Kind::normal, mean, deviation};
}

Fill uniform(double low, double high) {
  if (!std::isfinite(high - low) || low > high) {
    throw std::runtime_error("uniform() needs finite limits, the lower one first");
  }
  return worker::Distribution{worker::Distribution::Kind::uniform, low, high - low};
}

Fill indices(Index count) {
  if (count < 1) throw std::runtime_error("indices() needs a count of 1 or more");
  return worker::Distribution{worker::Distribution::Kind::whole, 0, static_cast<double>(count)};
}

Fill values(Element element, const void* data, std::size_t count) {
  const auto* first = static_cast<const std::byte*>(data);
  return worker::GivenValues{element, std::make_shared<std::vector<std::byte>>(
                                          first, first + count * worker::size_of(element))};
}

Shape::Shape(std::vector<Index> its_sizes) : sizes(std::move(its_sizes)) {
  double elements = 1;
  for (const Index size : sizes) {
    if (size < 0) throw std::runtime_error("a shape has the size " + std::to_string(size));
    elements *= static_cast<double>(std::max<Index>(size, 1));
    if (elements > 0x1p56) throw std::runtime_error("a shape has over 2^56 elements");
    rows *= std::exchange(cols, size);
  }
}

Case::State::State(Setup its_setup, worker::CaseOptions its_options)
    : setup(std::move(its_setup)), options(std::move(its_options)) {
  declare();
}

void Case::State::forget_declarations() {
  launch = expect = reference = nullptr;
  library = {};
  expect_on_host = nullptr;
  accepts = nullptr;
  if_read.clear();
  constants.clear();
  suggestions.clear();
  suggest_on_failure = nullptr;
  hint.clear();
  data_bytes = 0;
}

void Case::State::run_setup() {
  Case declaration(*this);
  setup(declaration);
  if (!launch) throw std::runtime_error("the case's setup never calls launch()");
}

void Case::State::declare() {
  forget_declarations();
  unchecked.clear();
  buffers.clear();
  position = worker::Position::guarded;
  run_setup();
}

bool Case::State::redeclare(worker::Position next) {
  forget_declarations();
  position = next;
  const Redeclaration& progress = redeclaration.emplace(Redeclaration{});
  bool same = false;
  try {
    run_setup();
    same = !progress.differs && progress.added == buffers.size();
  } catch (const std::exception&) {
    worker::rethrow_if_crashed();
  }
  redeclaration.reset();
  return same;
}

void Case::State::complete_suggestions() {
  Case failed(*this);
  if (suggest_on_failure) suggest_on_failure(failed);
}

void Case::State::enter(worker::Stage next) {
  stage = std::move(next);
  if (options.announce) options.announce(stage);
}

void Case::State::set_poison(std::optional<worker::LargePoison> large) {
  large_poison = large;
  for (worker::Buffer& buffer : buffers) buffer.set_poison(large);
}

worker::Buffer& Case::State::add(worker::BufferSpec spec) {
  if (spec.role != Role::workspace) {
    const Layout& layout = spec.layout;
    data_bytes += static_cast<std::size_t>(layout.rows * std::max(layout.ld, layout.cols) *
                                           worker::size_of(spec.element));
    if (options.most_bytes > 0 && data_bytes > options.most_bytes) {
      throw worker::OverLimit("has over " + std::to_string(options.most_bytes >> 10) +
                              " KiB of data, too much for the tool");
    }
  }
  if (redeclaration) {
    auto& [added, differs] = *redeclaration;
    differs = differs || added == buffers.size() || !buffers[added].redeclare(spec, position);
    if (differs) throw std::runtime_error("the setup declares other buffers than before");
    return buffers[added++];
  }
  const auto gap = options.scattered ? std::optional(random_gap()) : std::nullopt;
  worker::Buffer& buffer =
      buffers.emplace_back(std::move(spec), buffers.size(), options.surroundings);
  buffer.set_seed(seed);
  if (options.surroundings >= worker::Surroundings::unmapped && buffer.is_on_device() &&
      buffer.pages() == nullptr) {
    notes.emplace_back("The driver could not map pages, so only guard bands watched the buffers.");
  }
  return buffer;
}

void Case::State::set_seed(std::uint64_t chosen) {
  seed = chosen;
  for (worker::Buffer& buffer : buffers) buffer.set_seed(seed);
}

void Case::State::choose_values(std::uint64_t chosen) {
  const bool changes = std::exchange(seed, chosen) != chosen;
  for (worker::Buffer& buffer : buffers) buffer.choose_values(seed);
  // The size of one buffer may depend on the values of another.
  if (changes && !follow_values()) declare();
}

bool Case::State::follow_values() { return !derives_from_values || redeclare(position); }

void Case::State::reset_all(cudaStream_t stream) {
  for (worker::Buffer& buffer : buffers) buffer.reset(stream);
  prepare_launch(stream);
}

void Case::State::reset_matrices(cudaStream_t stream) {
  for (worker::Buffer& buffer : buffers) buffer.reset_matrix(stream);
  prepare_launch(stream);
}

void Case::State::reset_writable(cudaStream_t stream) {
  for (worker::Buffer& buffer : buffers) {
    if (!buffer.is_read_only()) buffer.reset_matrix(stream);
  }
  prepare_launch(stream);
}

void Case::State::reset_inouts(cudaStream_t stream, bool for_reference) {
  for (worker::Buffer& buffer : buffers) {
    if (buffer.is_updated_in_place()) buffer.reset(stream);
  }
  prepare_launch(stream, for_reference);
}

void Case::State::prepare_launch(cudaStream_t stream, bool for_reference) const {
  const auto& prepare = for_reference ? library.prepare_reference : library.prepare;
  if (!prepare) return;
  kernelgate::check(cudaStreamSynchronize(stream));
  prepare();
}

cudaStream_t Case::State::launch_stream(cudaStream_t given) const {
  return launch_on_default_stream ? cudaStreamLegacy : given;
}

cudaStream_t Case::State::reference_stream(cudaStream_t given) const {
  return reference_on_default_stream ? cudaStreamLegacy : given;
}

void Case::State::collect_results() const {
  if (library.collect) library.collect();
}

void Case::State::reserve_snapshots() {
  for (worker::Buffer& buffer : buffers) {
    if (buffer.is_result()) buffer.reserve_snapshot();
  }
}

void Case::State::take_snapshots(cudaStream_t stream) {
  collect_results();
  for (worker::Buffer& buffer : buffers) {
    if (buffer.is_result()) buffer.take_snapshot(stream);
  }
}

void* Case::add(Role role, Element element, const std::string& name, Layout layout,
                const std::vector<Index>& sizes, Tolerance tolerance, const Fill& fill) {
  return state_.add({name, role, element, layout, sizes, tolerance, fill}).first_element();
}

void* Case::workspace(std::size_t bytes) {
  const Layout words{.cols = static_cast<Index>((bytes + 3) / 4)};
  return add(Role::workspace, Element::f32, "the workspace", words, {}, {}, {});
}

void Case::constant(const void* input) { state_.constants.insert(input); }

void Case::if_read(const void* output, std::string explanation) {
  state_.if_read[output] = std::move(explanation);
}

void Case::suggest(std::string advice, Setup alternative) {
  state_.suggestions.emplace_back(std::move(advice), std::move(alternative));
}

void Case::flops(double count) { state_.flops = amount(count); }
void Case::bytes(double count) { state_.bytes = amount(count); }
void Case::bound(Bound limit) { state_.bound = limit; }
void Case::intensity(double flops_per_byte) { state_.intensity = amount(flops_per_byte); }

void Case::launch(Launch kernel) {
  state_.launch = std::move(kernel);
  state_.launch_on_default_stream = false;
}

void Case::launch_on_default_stream(std::function<void()> kernel) {
  state_.launch = [kernel = std::move(kernel)](cudaStream_t) { kernel(); };
  state_.launch_on_default_stream = true;
}

void Case::expect(Launch answer) { state_.expect = std::move(answer); }

void Case::expect_on_host(std::function<void(const Host&)> answer) {
  state_.expect_on_host = std::move(answer);
}

void Case::check(std::function<bool(const Host&)> is_right) {
  state_.accepts = std::move(is_right);
}

void Case::unchecked(std::string why) {
  if (why.find_first_not_of(" \t\n") == std::string::npos) {
    throw std::runtime_error("unchecked() needs the reason why the values cannot be checked");
  }
  state_.unchecked = std::move(why);
}

void Case::reference(std::string name, std::string version, Launch yardstick) {
  state_.reference_name = std::move(name);
  state_.reference_version = std::move(version);
  state_.reference = std::move(yardstick);
  state_.reference_on_default_stream = false;
}

void Case::reference_on_default_stream(std::string name, std::string version,
                                       std::function<void()> yardstick) {
  reference(std::move(name), std::move(version),
            [yardstick = std::move(yardstick)](cudaStream_t) { yardstick(); });
  state_.reference_on_default_stream = true;
}

void Case::include_host_time() { state_.host_time = true; }
void Case::note(std::string text) { state_.notes.push_back(std::move(text)); }
void Case::unsupported(const std::string& why) { throw Unsupported(why); }

void worker::run_launch(const Launch& launch, cudaStream_t stream) {
  launch(stream);
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    const bool called_kernel = status == cudaErrorMissingConfiguration;
    throw WrongResult(
        "launch error",
        std::string("the launch failed with ") + cudaGetErrorName(status) + ": " +
            cudaGetErrorString(status) +
            (called_kernel ? ". Register a host function that launches the kernel with <<<...>>>"
                           : ""));
  }
}

}  // namespace kernelgate
