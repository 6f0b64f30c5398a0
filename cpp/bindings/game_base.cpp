// GameBase, the base of Python's Game and View, with the calls that a search in Python makes
// millions of times. It uses Python's own C interface, because a wrapper in Python and pybind11's
// dispatch each take longer than these calls do.
#include <Python.h>
#include <structmember.h>

#include <array>
#include <vector>

#include "bindings/bindings.hpp"
#include "games/errors.hpp"

namespace fourfall::bindings {
namespace {

struct GameBase {
  PyObject head;
  PyObject* variant;  // Python's Variant
  // The bound Game, which owns `game`. Binding one is a third of the cost of a copy, so a copy owns
  // its game itself, and has null here, until `native` is first asked for.
  PyObject* native;
  Game* game;
  // Whether the game is surely not over. It is noted after a move, while the state is still in the
  // processor's cache. A holder of `native` can play unseen, so it is false while there may be one.
  bool known_open;
};

GameBase& as_base(PyObject* self) { return *reinterpret_cast<GameBase*>(self); }

// Runs a method for Python, which takes a null result for an error that has been set.
template <py::object (*kMethod)(GameBase&, PyObject*), class Argument = PyObject>
PyObject* call(PyObject* self, Argument* argument) {
  try {
    if (as_base(self).game == nullptr) throw py::type_error("this game was never initialised");
    return kMethod(as_base(self), static_cast<PyObject*>(argument)).release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  }
  return nullptr;
}

py::object owned(PyObject* result) {
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

void release_game(const GameBase& self) {
  if (self.native == nullptr) delete self.game;
  Py_XDECREF(self.native);
}

py::object get_native(GameBase& self, PyObject* /*none*/) {
  self.known_open = false;
  if (self.native == nullptr)
    self.native = py::cast(self.game, py::return_value_policy::take_ownership).release().ptr();
  return py::reinterpret_borrow<py::object>(self.native);
}

int set_native(PyObject* self, PyObject* value, void* /*closure*/) {
  if (value == nullptr || !py::isinstance<Game>(value)) {
    PyErr_SetString(PyExc_TypeError, "native must be a core.Game");
    return -1;
  }
  const GameBase before = as_base(self);
  as_base(self).game = py::handle(value).cast<Game*>();
  as_base(self).native = Py_NewRef(value);
  as_base(self).known_open = false;
  release_game(before);
  return 0;
}

py::object get_outcome(GameBase& self, PyObject* /*none*/) {
  if (self.known_open) return py::none();
  // There are only a few, so each is made once and kept for good. The GIL guards the list.
  static std::vector<std::pair<Outcome, py::handle>> made;
  const auto outcome = self.game->outcome();
  if (!outcome) return py::none();
  for (const auto& [known, object] : made) {
    if (known.winner == outcome->winner && known.reason == outcome->reason)
      return py::reinterpret_borrow<py::object>(object);
  }
  const auto winner = outcome->winner == kNobody ? std::nullopt : std::optional(outcome->winner);
  py::object object =
      py::module_::import("fourfall.state").attr("Outcome")(winner, outcome->reason);
  made.emplace_back(*outcome, object.inc_ref());
  return object;
}

py::object get_turn(GameBase& self, PyObject* /*none*/) { return py::int_(self.game->turn()); }

py::object legal_actions(GameBase& self, PyObject* /*none*/) {
  return py::cast(self.game->legal_actions());
}

py::object copy(GameBase& self, PyObject* /*none*/) {
  PyTypeObject* const type = Py_TYPE(&self.head);
  py::object twin = owned(type->tp_alloc(type, 0));
  as_base(twin.ptr()).variant = Py_XNewRef(self.variant);
  as_base(twin.ptr()).game = self.game->clone().release();
  as_base(twin.ptr()).known_open = self.known_open;
  // What a subclass or a user has added.
  const py::object added = owned(PyObject_GenericGetDict(&self.head, nullptr));
  if (py::len(added) > 0) twin.attr("__dict__").attr("update")(added);
  return twin;
}

// Any other case is left to the slower way, which words the errors.
py::object try_action(GameBase& self, PyObject* action) {
  if (!PyLong_CheckExact(action) || !self.game->variant().is_disc_game()) return py::bool_(false);
  int overflow = 0;  // which gives -1
  const long index = PyLong_AsLongAndOverflow(action, &overflow);
  if (index < 0 || index >= self.game->action_count()) return py::bool_(false);
  try {
    self.game->play(static_cast<int>(index));
  } catch (const InputError&) {
    return py::bool_(false);
  }
  const bool is_shared = self.native != nullptr && Py_REFCNT(self.native) > 1;
  self.known_open = !is_shared && !self.game->outcome();
  return py::bool_(true);
}

void deallocate(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  Py_XDECREF(as_base(self).variant);
  release_game(as_base(self));
  type->tp_free(self);
  Py_DECREF(type);
}

}  // namespace

void bind_game_base(py::module_& module) {
  // Python keeps pointers to these lists. Each ends with an empty entry.
  static std::array<PyMethodDef, 4> methods{{
      {"copy", call<copy>, METH_NOARGS, "copy($self, /)\n--\n\nAn independent copy."},
      {"legal_actions", call<legal_actions>, METH_NOARGS,
       "legal_actions($self, /)\n--\n\nThe 0-based indices of the legal moves."},
      {"_try_action", call<try_action>, METH_O,
       "_try_action($self, action, /)\n--\n\nIn a disc game, play a legal int; say if it did."},
  }};
  static std::array<PyGetSetDef, 4> properties{{
      {"native", call<get_native, void>, set_native, "The compiled game."},
      {"turn", call<get_turn, void>, nullptr,
       "The player to move, from 1, or 0 when a chance event is due."},
      {"outcome", call<get_outcome, void>, nullptr, "An Outcome, or None until the game is over."},
  }};
  static std::array<PyMemberDef, 2> members{{
      {"_variant", T_OBJECT_EX, offsetof(GameBase, variant)},
  }};
  std::array<PyType_Slot, 5> slots{{{Py_tp_methods, methods.data()},
                                    {Py_tp_getset, properties.data()},
                                    {Py_tp_members, members.data()},
                                    {Py_tp_dealloc, reinterpret_cast<void*>(deallocate)}}};
  PyType_Spec spec{"fourfall.core.GameBase", sizeof(GameBase), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  module.attr("GameBase") = owned(PyType_FromSpec(&spec));
}

}  // namespace fourfall::bindings
