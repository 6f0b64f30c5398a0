// A module of its own, so that the check runs before any code that needs AVX2 is loaded.
#include <Python.h>

#include <array>

#include "platform/cpu.hpp"

namespace {

PyObject* has_avx2(PyObject* /*module*/, PyObject* /*no_arguments*/) {
#ifdef FOURFALL_NEEDS_AVX512  // the module was built for one processor, and may have been moved
  return PyBool_FromLong(fourfall::cpu_runs_avx512() ? 1 : 0);
#else
  return PyBool_FromLong(fourfall::cpu_runs_avx2_module() ? 1 : 0);
#endif
}

}  // namespace

PyMODINIT_FUNC PyInit__cpu() {  // NOLINT(*-reserved-identifier, *-identifier-naming): Python's name
  static std::array<PyMethodDef, 2> methods{
      {{"has_avx2", has_avx2, METH_NOARGS, "Whether the AVX2 module can run here."}, {}}};
  static PyModuleDef module{PyModuleDef_HEAD_INIT,
                            "_cpu",
                            nullptr,
                            0,
                            methods.data(),
                            nullptr,
                            nullptr,
                            nullptr,
                            nullptr};
  return PyModuleDef_Init(&module);
}
