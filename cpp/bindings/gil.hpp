// Lets other Python threads run during a long call.
//
// When the interpreter exits, it ends a daemon thread by unwinding it from wherever it next asks
// for the GIL. Unwinding through a destructor would abort the process, so such a thread sleeps
// instead.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "bindings/bindings.hpp"
#include "platform/compiler.hpp"

namespace fourfall::bindings {

// `call` enters Python and throws no C++ exception.
template <class Call>
FOURFALL_NOINLINE void sleep_if_ended_in(Call call) {
  struct Guard {
    bool returned = false;
    ~Guard() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  call();
  guard.returned = true;
}

class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  ~WithoutGil() {
    sleep_if_ended_in([this] { PyEval_RestoreThread(thread_); });
  }
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  // Only for the thread that gave the GIL up.
  template <class Work>
  void with_gil(Work work) const {
    struct Release {
      ~Release() { PyEval_SaveThread(); }
    };
    sleep_if_ended_in([this] { PyEval_RestoreThread(thread_); });
    const Release release;
    work();
  }

  // A function to call now and then, which throws what a signal handler raises.
  [[nodiscard]] std::function<void()> signal_check() const {
    return [this] {
      with_gil([] {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      });
    };
  }

 private:
  PyThreadState* thread_;
};

inline py::object call_back(const py::function& function, const py::tuple& arguments) {
  PyObject* result = nullptr;
  sleep_if_ended_in([&] { result = PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace fourfall::bindings
