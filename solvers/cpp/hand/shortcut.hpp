// A callable that stands in front of a Python question, as functools.lru_cache does.
//
// It answers question(hand) and question(hand, rules=rules) itself when both are already parsed,
// and passes every other call on. A Python frame would cost more than the answer does.
#pragma once

#include <nanobind/nanobind.h>
#include <structmember.h>

#include <cstddef>

namespace meldpath {

struct Shortcut {
  // Returns a new reference; or null, with no error set, for a hand that it does not take.
  using Answer = PyObject* (*)(PyObject* packed, int rules, PyObject* tiles);

  PyObject base;
  vectorcallfunc call;
  PyObject* dict;  // For functools.update_wrapper.
  PyObject *question, *hand_type, *rules_type, *tiles, *packed_name, *flags_name, *rules_name;
  int default_rules;
  Answer answer;

  // There are two, and they live as long as the interpreter, so nothing here is ever released.
  static nanobind::object make(Answer answer, nanobind::object question, nanobind::object hand_type,
                               nanobind::object rules, nanobind::tuple tiles) {
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(Shortcut, call), READONLY, nullptr},
        {"__dictoffset__", T_PYSSIZET, offsetof(Shortcut, dict), READONLY, nullptr},
        {"__dict__", T_OBJECT, offsetof(Shortcut, dict), READONLY, nullptr},
        {}};
    static PyMethodDef methods[] = {{"__reduce__", by_name, METH_NOARGS, nullptr}, {}};
    static PyType_Slot slots[] = {{Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
                                  {Py_tp_descr_get, reinterpret_cast<void*>(unbound)},
                                  {Py_tp_repr, reinterpret_cast<void*>(repr)},
                                  {Py_tp_members, members},
                                  {Py_tp_methods, methods},
                                  {}};
    static PyType_Spec spec = {
        "meldpath.solvers._native.Shortcut", sizeof(Shortcut), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    static PyObject* type = PyType_FromSpec(&spec);
    PyObject* object = type ? PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type), 0) : type;
    if (!object) throw nanobind::python_error();

    Shortcut& self = of(object);
    self.call = vectorcall, self.answer = answer;
    self.dict = nanobind::dict().release().ptr();
    self.question = question.release().ptr(), self.hand_type = hand_type.release().ptr();
    self.rules_type = rules.type().inc_ref().ptr(), self.tiles = tiles.release().ptr();
    self.packed_name = PyUnicode_InternFromString("_packed");
    self.flags_name = PyUnicode_InternFromString("_flags");
    self.rules_name = PyUnicode_InternFromString("rules");
    self.default_rules = nanobind::cast<int>(rules.attr("_flags"));
    return nanobind::steal(object);
  }

 private:
  static Shortcut& of(PyObject* object) { return *reinterpret_cast<Shortcut*>(object); }
  static bool is(PyObject* object, PyObject* type) {
    return reinterpret_cast<PyObject*>(Py_TYPE(object)) == type;
  }

  static PyObject* vectorcall(PyObject* object, PyObject* const* args, std::size_t count,
                              PyObject* keywords) {
    const Shortcut& self = of(object);
    if (PyVectorcall_NARGS(count) == 1 && is(args[0], self.hand_type))
      if (const int rules = self.rules_in(args + 1, keywords); rules >= 0) {
        const nanobind::object packed =
            nanobind::steal(PyObject_GetAttr(args[0], self.packed_name));
        PyObject* result = packed.ptr() ? self.answer(packed.ptr(), rules, self.tiles) : nullptr;
        if (result || PyErr_Occurred()) return result;
      }
    return PyObject_Vectorcall(self.question, args, count, keywords);
  }

  // The flags of the rules, or -1 when the keywords say anything else.
  int rules_in(PyObject* const* values, PyObject* keywords) const {
    if (!keywords) return default_rules;
    if (PyTuple_GET_SIZE(keywords) != 1 || PyTuple_GET_ITEM(keywords, 0) != rules_name ||
        !is(values[0], rules_type))
      return -1;
    const nanobind::object flags = nanobind::steal(PyObject_GetAttr(values[0], flags_name));
    const int rules = flags.ptr() ? int(PyLong_AsLong(flags.ptr())) : -1;
    if (rules < 0) PyErr_Clear();
    return rules;
  }

  // With these it pickles, prints and shows in help() like the function that it stands for.
  static PyObject* by_name(PyObject* object, PyObject*) {
    return PyObject_GetAttrString(object, "__qualname__");
  }
  static PyObject* repr(PyObject* object) { return PyObject_Repr(of(object).question); }
  static PyObject* unbound(PyObject* object, PyObject*, PyObject*) { return Py_NewRef(object); }
};

}  // namespace meldpath
