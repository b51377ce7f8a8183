// kernelgate._native. Python declares cases, and the worker of every other suite runs them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <chrono>

#include "worker/case.hpp"
#include "worker/scanner.hpp"
#include "worker/serve.hpp"
#include "worker/trace/tracer.hpp"

// `kernelgate` knows where a Python file's baselines are.
extern const char* const kernelgate_suite_baselines = "";
extern const bool kernelgate_suite_debug = false;

namespace kernelgate::python {
namespace {

namespace nb = nanobind;

// Each library can view bytes as any of its types, but few import all of DLPack's.
using Span = nb::ndarray<nb::array_api, std::uint8_t, nb::ndim<1>, nb::device::cuda>;

// Turns what Python raises into the exceptions by which the worker judges a case.
template <class... Arguments>
nb::object call(nb::handle function, Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (const nb::python_error& error) {
    const auto is = [&](const char* type) {
      return error.matches(nb::module_::import_("kernelgate._native").attr(type));
    };
    if (is("OverLimit")) throw worker::OverLimit(nb::str(error.value()).c_str());
    if (is("Unsupported")) throw Unsupported(nb::str(error.value()).c_str());
    const nb::object explain = nb::module_::import_("kernelgate._tracebacks").attr("explain");
    const std::string text = nb::str(explain(error.value())).c_str();
    std::string cause = text.substr(0, text.find('\n'));
    std::erase_if(cause, [](char c) { return c >= '0' && c <= '9'; });
    throw worker::WrongResult(cause, text);
  }
}

std::function<void()> work_of(nb::callable function) {
  return [function = std::move(function)] { call(function); };
}

std::function<void()> work_if_any(const std::optional<nb::callable>& function) {
  return function ? work_of(*function) : nullptr;
}

// While it lives, work on the GPU is the harness's own, and not that of the setup that it serves.
struct OwnWork {
  static inline bool is_running = false;
  OwnWork() { is_running = true; }
  OwnWork(const OwnWork&) = delete;
  OwnWork& operator=(const OwnWork&) = delete;
  ~OwnWork() { is_running = false; }
};

// At once, so that the setup sees the values.
void fill_now(worker::Buffer& buffer) {
  buffer.reset(cudaStreamLegacy);
  check(cudaStreamSynchronize(cudaStreamLegacy));
}

// Outlives the Case that the worker hands to a Setup.
struct Declaration {
  Case::State* state;

  [[nodiscard]] Case get() const { return Case(*state); }

  // Returns the address, the size and the bytes, from the first element to the last.
  [[nodiscard]] std::tuple<std::uintptr_t, std::size_t, Span> add(
      Role role, Element element, const std::string& name, const std::vector<Index>& sizes,
      Index ld, std::optional<std::pair<double, double>> tolerance, const Fill* fill) const {
    const OwnWork own;
    Shape shape(sizes);
    shape.ld = ld;
    worker::Buffer& buffer =
        state->add({name, role, element, shape, sizes,
                    tolerance ? Tolerance{tolerance->first, tolerance->second} : close,
                    fill != nullptr ? *fill : Fill{}});
    fill_now(buffer);
    const std::size_t bytes = buffer.span().size();
    int device = 0;
    check(cudaGetDevice(&device));
    return {reinterpret_cast<std::uintptr_t>(buffer.first_element()), bytes,
            Span(buffer.first_element(), {bytes}, {}, {}, nb::dtype<std::uint8_t>(),
                 nb::device::cuda::value, device)};
  }

  [[nodiscard]] worker::Buffer& buffer_at(std::uintptr_t address) const {
    for (worker::Buffer& buffer : state->buffers) {
      if (reinterpret_cast<std::uintptr_t>(buffer.first_element()) == address) return buffer;
    }
    throw std::invalid_argument("that array is none of the case's buffers");
  }

  void run_setup(nb::handle setup) const {
    bool derives = !state->options.traced || !worker::why_no_trace().empty();
    worker::trace_calls([&] { call(setup); },
                        [&](const worker::Call& traced) {
                          derives = derives || (traced.is_operation() && !OwnWork::is_running);
                        });
    if (!derives) return;
    state->derives_from_values = true;
    keep_what_was_written();
  }

  void keep_what_was_written() const {
    check(cudaDeviceSynchronize());
    worker::Scanner scan(cudaStreamLegacy);
    for (worker::Buffer& buffer : state->buffers) {
      const worker::Contents& contents = buffer.contents();
      if (contents.poisoned) continue;
      if (scan(worker::find_changed_contents, buffer.allocation(), buffer.region(), contents)
              .count > 0)
        buffer.keep_contents();
    }
  }

  void reset_buffers() const {
    check(cudaDeviceSynchronize());
    state->reset_all(cudaStreamLegacy);
    check(cudaDeviceSynchronize());
  }

  void set_hooks(nb::handle hooks) const {
    const auto hook = [&](const char* name) {
      return nb::cast<std::optional<nb::callable>>(hooks.attr(name));
    };
    worker::LibraryHooks& library = state->library;
    library.collect = work_if_any(hook("collect"));
    library.prepare = work_if_any(hook("prepare"));
    library.prepare_reference = work_if_any(hook("prepare_reference"));
    library.use_pool = [use = hook("use_pool").value()](bool pooled) { call(use, pooled); };
    library.name_at = [name = hook("name_at").value()](std::uintptr_t address) {
      return nb::cast<std::string>(call(name, address));
    };
    library.gradients = nb::cast<std::vector<std::string>>(hooks.attr("gradients"));
    if (const auto write = work_if_any(hook("reference_results")))
      library.reference_results = [write](cudaStream_t) { write(); };
  }
};

Setup setup_of(nb::handle declare) {
  return [declare](Case& c) {
    Case::State& state = Case::State::of(c);
    call(declare, Declaration{&state});
    check(cudaDeviceSynchronize());
    // The worker spares a slow case some work, and that must not depend on a JIT's cache.
    state.created = std::chrono::steady_clock::now();
  };
}

// Python keeps `setup` alive: a registration outlasts the interpreter.
void register_case(const std::string& kernel, const std::string& label, const std::string& kind,
                   const std::string& source, double size, const std::vector<std::string>& traits,
                   const std::vector<std::pair<std::string, double>>& beats, nb::handle setup) {
  const Setup declare = setup_of(setup);
  const auto describe = [=](Kernel& k) {
    if (kind == "test") k.test(label, declare);
    if (kind == "time") k.time(label, declare);
    if (kind == "sweep") k.sweep(label, declare);
    std::vector<Trait> list(traits.size());
    std::ranges::transform(traits, list.begin(), [](const auto& text) { return Trait{text}; });
    k.traits(size, list);
    for (const auto& [rival, factor] : beats) k.beats(rival, label, factor);
  };
  [[maybe_unused]] const Register registration(kernel, describe, source.c_str());
}

void serve(nb::handle before_case) {
  worker::Responder responder;
  const nb::object parse = nb::module_::import_("json").attr("loads");
  worker::serve([&](const std::string& request) {
    const nb::object fields = parse(request);
    if (nb::cast<nb::dict>(fields).contains("name")) before_case(fields["op"]);
    return responder.answer(request);
  });
}

std::pair<Result::Verdict, std::string> verify_here(nb::handle declare) {
  const auto [verdict, message] = verify(setup_of(declare));
  return {verdict, message};
}

void bind_types(nb::module_& m) {
  // The later one is tried first.
  const nb::exception<Unsupported> unsupported(m, "Unsupported");
  const nb::exception<worker::OverLimit> over_limit(m, "OverLimit", unsupported);
  nb::enum_<Role>(m, "Role")
      .value("input", Role::input)
      .value("output", Role::output)
      .value("inout", Role::inout);
  nb::enum_<Element>(m, "Element")
      .value("float16", Element::f16)
      .value("bfloat16", Element::bf16)
      .value("float32", Element::f32)
      .value("float64", Element::f64)
      .value("int8", Element::i8)
      .value("uint8", Element::u8)
      .value("int16", Element::i16)
      .value("uint16", Element::u16)
      .value("int32", Element::i32)
      .value("uint32", Element::u32)
      .value("int64", Element::i64)
      .value("uint64", Element::u64)
      .value("bool", Element::boolean)
      .value("float8_e4m3fn", Element::e4m3)
      .value("float8_e5m2", Element::e5m2);
  nb::enum_<Result::Verdict>(m, "Verdict")
      .value("passed", Result::Verdict::pass)
      .value("wrong", Result::Verdict::wrong)
      .value("unchecked", Result::Verdict::unchecked)
      .value("unsupported", Result::Verdict::unsupported)
      .value("not_run", Result::Verdict::not_run);
  const nb::class_<Fill> fill(m, "Fill");
  m.def("normal", &normal, nb::arg("mean") = 0.0, nb::arg("deviation") = 1.0);
  m.def("uniform", &uniform, nb::arg("low"), nb::arg("high"));
  m.def("indices", &indices, nb::arg("count"), "Whole numbers from 0 to count - 1.");
}

// All work is on the default stream, which _case.py makes each library's current one.
void bind_declaration(nb::module_& m) {
  using Self = const Declaration&;
  nb::class_<Declaration>(m, "Declaration")
      .def_prop_ro("timed", [](Self d) { return d.state->options.scattered; })
      .def_prop_ro("sanitized", [](Self d) { return d.state->is_bare(); })
      .def("add", &Declaration::add, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none(), nb::arg().none(), nb::rv_policy::reference)
      .def_prop_ro("seed", [](Self d) { return d.state->seed; })
      .def("run_setup", &Declaration::run_setup)
      .def("reset_buffers", &Declaration::reset_buffers)
      .def("set_hooks", &Declaration::set_hooks)
      .def("keep_contents",
           [](Self d, std::uintptr_t at) {
             const OwnWork own;
             d.buffer_at(at).keep_contents();
             fill_now(d.buffer_at(at));  // a probe of the sensitivity nudges the values
           })
      .def("allow_overwriting",
           [](Self d, std::uintptr_t at) { d.buffer_at(at).allow_overwriting(); })
      .def("constant",
           [](Self d, std::uintptr_t at) { d.get().constant(d.buffer_at(at).first_element()); })
      .def("launch",
           [](Self d, nb::callable kernel) { d.get().launch(work_of(std::move(kernel))); })
      .def("expect",
           [](Self d, nb::callable answer) { d.get().expect(work_of(std::move(answer))); })
      .def("check",
           [](Self d, nb::callable is_right) {
             d.get().check([is_right = std::move(is_right)](const Host&) {
               return nb::cast<bool>(call(is_right));
             });
           })
      .def("reference",
           [](Self d, const std::string& name, const std::string& version, nb::callable work) {
             d.get().reference(name, version, work_of(std::move(work)));
           })
      .def("unchecked", [](Self d, const std::string& why) { d.get().unchecked(why); })
      .def("include_host_time", [](Self d) { d.get().include_host_time(); })
      .def("note", [](Self d, const std::string& text) { d.get().note(text); })
      .def("tuning", [](Self d, const std::string& text) { d.state->tuning = text; })
      .def("flops", [](Self d, double count) { d.get().flops(count); })
      .def("bytes", [](Self d, double count) { d.get().bytes(count); });
}

}  // namespace
}  // namespace kernelgate::python

NB_MODULE(_native, m) {
  using namespace kernelgate::python;
  // A suite's modules may outlive this one, and hold a Fill.
  nb::set_leak_warnings(false);
  bind_types(m);
  bind_declaration(m);
  m.def("register_case", &register_case);
  m.def("serve", &serve);
  m.def("verify", &verify_here);
}
