// Named tuples for what the core returns. They are typed and cheap to make, and code that unpacks
// them as plain tuples keeps working.
#pragma once

#include <initializer_list>
#include <vector>

#include "bindings/bindings.hpp"

namespace fourfall::bindings {

class NamedTuple {
 public:
  // Adds the type to the module. `name` is as in "fourfall.core.Answer", so that a pickle loads
  // with either compiled module. The strings must be literals. `extra_names` are of fields that
  // can be read only by name, so that adding one breaks no code that unpacks the tuple.
  void define(py::module_& module, const char* name, const char* doc,
              std::initializer_list<const char*> field_names,
              std::initializer_list<const char*> extra_names = {}) {
    for (const char* field : field_names) fields_.push_back({field, nullptr});
    for (const char* field : extra_names) fields_.push_back({field, nullptr});
    fields_.push_back({nullptr, nullptr});
    PyStructSequence_Desc description{name, doc, fields_.data(),
                                      static_cast<int>(field_names.size())};
    type_ = PyStructSequence_NewType(&description);  // kept for as long as the process lasts
    if (type_ == nullptr) throw py::error_already_set();
    const py::handle type(reinterpret_cast<PyObject*>(type_));
    module.attr(type.attr("__name__")) = type;
  }

  // Takes a value for each field, the extra ones last.
  template <class... Values>
  [[nodiscard]] py::tuple make(const Values&... values) const {
    auto tuple = py::reinterpret_steal<py::tuple>(PyStructSequence_New(type_));
    if (!tuple) throw py::error_already_set();
    Py_ssize_t index = 0;
    (PyStructSequence_SetItem(tuple.ptr(), index++, object_of(values).release().ptr()), ...);
    return tuple;
  }

 private:
  template <class Value>
  static py::object object_of(const Value& value) {
    if constexpr (std::is_base_of_v<py::object, Value>) {
      return value;
    } else {
      return py::cast(value);
    }
  }

  std::vector<PyStructSequence_Field> fields_;
  PyTypeObject* type_ = nullptr;
};

}  // namespace fourfall::bindings
