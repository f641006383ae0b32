// What the files that speak to Python share. The package's own Python checks shapes and types, and names them in its
// errors; this side checks whatever its memory depends on.
#pragma once

#include <cxxabi.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <exception>
#include <span>

#include "commands/placement.h"
#include "common/environment_file.h"
#include "device.h"

namespace app::python {

namespace nb = nanobind;

/// Of any shape, with no gaps.
template <typename T>
using Numbers = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

template <typename T>
std::span<T> spanOf(const Numbers<T>& array) {
  return {array.data(), array.size()};
}

/// Paths cross as bytes, which is what they are.
inline std::string textOf(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// As Python holds them.
struct Model {
  std::shared_ptr<const OpenInput> input;
};
struct EnvironmentRef {
  std::shared_ptr<const EnvironmentMap> map;
};
struct DeviceRef {
  std::shared_ptr<SharedDevice> device;
};
struct BlockRef {
  std::shared_ptr<Block> block;
};

/// Python ends a daemon thread that asks for the GIL too late by unwinding it, which no destructor or C API survives.
/// Such a thread sleeps here instead, until the process ends.
template <typename Work>
auto unlessEnded(const Work& work) {
  try {
    return work();
  } catch (const abi::__forced_unwind&) {
    for (;;) ::pause();
  }
}

/// Lets go of the GIL while it lives.
class Unlocked {
 public:
  Unlocked() : state_(PyEval_SaveThread()) {}
  Unlocked(Unlocked&&) = delete;
  ~Unlocked() {
    unlessEnded([&] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_;
};

/// Work that runs without the GIL, and takes it now and then to hear of Ctrl-C and to report.
class LongCall {
 public:
  /// `progress` is a function of the share that is done, or None. It must outlive this.
  explicit LongCall(nb::handle progress)
      : progress_(progress), next_(progress.is_none() ? Clock::now() + kInterval : Clock::time_point()) {}

  /// False once Python has raised an exception. Any thread, one at a time, like the next.
  bool carryOn(float fraction) {
    if (Clock::now() < next_) return !raised_;
    next_ = Clock::now() + kInterval;
    return attempt([&] {
      if (!progress_.is_none()) progress_(fraction);
    });
  }

  /// Runs `step` with the GIL, unless an exception has been raised. Returns false if one now has.
  template <typename Step>
  bool attempt(const Step& step) {
    if (raised_) return false;
    const PyGILState_STATE before = unlessEnded(PyGILState_Ensure);
    try {
      unlessEnded([&] {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        step();
      });
    } catch (...) {
      raised_ = std::current_exception();
    }
    PyGILState_Release(before);
    return !raised_;
  }

  /// Python's exception comes in place of the work's, which only says that it was cancelled.
  template <typename Work>
  void run(const Work& work) {
    std::exception_ptr failure;
    try {
      const Unlocked unlocked;
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    if (!attempt([] {})) std::rethrow_exception(raised_);
    if (failure) std::rethrow_exception(failure);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{50};

  nb::handle progress_;
  Clock::time_point next_;
  std::exception_ptr raised_;
};

void bindDevices(nb::module_& module);
void bindLights(nb::module_& module);
void bindModels(nb::module_& module);
void bindScenes(nb::module_& module);

}  // namespace app::python
