// A Python function with a native answer in front of it, as functools.lru_cache puts a cache. Each
// call goes to the answer first, and reaches the function only if that gives no result. Written in
// Python, this choice alone would cost more than a hand's answer does.
#pragma once

#include <cstddef>
#include <new>

#include "common/objects.hpp"

namespace meldpath {

struct FrontedFunction {
  // From the arguments of a vectorcall to the result; or to null, which passes the call on.
  using Answer = nb::object(PyObject* const*, Py_ssize_t, PyObject*);

  PyObject base;
  vectorcallfunc call;
  PyObject* dict;  // For functools.update_wrapper.
  PyObject* weak_references;
  PyObject* function;

  // There is one for each question, and it is never released.
  template <Answer* answer>
  static nb::object make(nb::callable function) {
    static const nb::handle type = made(PyType_FromSpec(spec())).release();
    nb::object object = made(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
    FrontedFunction& self = of(object.inc_ref().ptr());
    self.call = vectorcall<answer>;
    self.dict = nb::dict().release().ptr();
    self.function = function.release().ptr();
    return object;
  }

 private:
  static FrontedFunction& of(PyObject* object) {
    return *reinterpret_cast<FrontedFunction*>(object);
  }

  template <Answer* answer>
  static PyObject* vectorcall(PyObject* object, PyObject* const* arguments, std::size_t count,
                              PyObject* keywords) {
    try {
      nb::object result = answer(arguments, PyVectorcall_NARGS(count), keywords);
      if (result.is_valid()) return result.release().ptr();
    } catch (nb::python_error& error) {
      error.restore();
      return nullptr;
    } catch (const std::bad_alloc&) {
      return PyErr_NoMemory();
    } catch (const std::exception& error) {
      return PyErr_Format(PyExc_SystemError, "%s", error.what());
    }
    return PyObject_Vectorcall(of(object).function, arguments, count, keywords);
  }

  static PyType_Spec* spec() {
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(FrontedFunction, call), READONLY, nullptr},
        {"__dictoffset__", T_PYSSIZET, offsetof(FrontedFunction, dict), READONLY, nullptr},
        {"__weaklistoffset__", T_PYSSIZET, offsetof(FrontedFunction, weak_references), READONLY,
         nullptr},
        {"__dict__", T_OBJECT, offsetof(FrontedFunction, dict), READONLY, nullptr},
        {}};
    static PyMethodDef methods[] = {{"__reduce__", by_name, METH_NOARGS, nullptr}, {}};
    static PyType_Slot slots[] = {{Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
                                  {Py_tp_descr_get, reinterpret_cast<void*>(unbound)},
                                  {Py_tp_repr, reinterpret_cast<void*>(repr)},
                                  {Py_tp_members, members},
                                  {Py_tp_methods, methods},
                                  {}};
    static PyType_Spec spec = {
        "meldpath.solvers._native.FrontedFunction", sizeof(FrontedFunction), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    return &spec;
  }

  // With these it pickles, prints and shows in help() like the function that it stands for.
  static PyObject* by_name(PyObject* object, PyObject*) {
    return PyObject_GetAttrString(object, "__qualname__");
  }
  static PyObject* repr(PyObject* object) { return PyObject_Repr(of(object).function); }
  static PyObject* unbound(PyObject* object, PyObject*, PyObject*) { return Py_NewRef(object); }
};

}  // namespace meldpath
