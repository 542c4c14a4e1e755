// An extension module on CPython's stable ABI. A call converts its arguments, lets go of the GIL, runs, and converts
// its result. It is compiled as this one file.
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "../runtime.h"
#include "module.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PyObject *panic_class, *error_class, *owner_class, *function_class;

#include "objects.c"
#include "results.c"
#include "arguments.c"

// Puts each argument where its parameter is.
static bool arrange(const Function *function, PyObject *const *given, size_t count, PyObject *names, PyObject **slots) {
  if (count > function->count) {
    return PyErr_Format(PyExc_TypeError, "%s() takes %zu arguments, not %zu", function->name, function->count, count), false;
  }
  for (size_t at = 0; at < function->count; at++) slots[at] = at < count ? given[at] : NULL;
  for (Py_ssize_t named = 0; names && named < PyTuple_Size(names); named++) {
    PyObject *name = PyTuple_GetItem(names, named);
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    if (!text) return false;
    size_t at = 0;
    while (at < function->count && strcmp(text, function->parameters[at].name) != 0) at++;
    if (at == function->count) return PyErr_Format(PyExc_TypeError, "%s() has no parameter `%U`", function->name, name), false;
    if (slots[at]) return PyErr_Format(PyExc_TypeError, "%s() is given `%U` twice", function->name, name), false;
    slots[at] = given[count + (size_t)named];
  }
  return true;
}

static PyObject *fallback_of(Call *call, const Parameter *parameter) {
  if (!parameter->fallback) return refuse(call, PyExc_TypeError, "is missing"), NULL;
  void *value = room(call, parameter->type->size);
  return value && run(parameter->fallback, value, NULL, false) ? keep(call, to_python(parameter->type, value)) : NULL;
}

static PyObject *call_function(PyObject *self, PyObject *const *given, Py_ssize_t count, PyObject *names) {
  const Function *function = ((Instance *)self)->value;
  PyObject *slots[function->count + 1], *answer = NULL;
  void *arguments[function->count + 1];
  if (!arrange(function, given, (size_t)count, names, slots)) return NULL;
  Call call;
  begin_call(&call, function->name);
  void *result = room(&call, function->result->size);
  bool is_ready = result;
  for (size_t at = 0; is_ready && at < function->count; at++) {
    const Parameter *parameter = &function->parameters[at];
    call.parameter = parameter->name;
    PyObject *argument = slots[at] ? slots[at] : fallback_of(&call, parameter);
    is_ready = argument && (arguments[at] = from_argument(&call, parameter->type, argument));
  }
  is_ready = is_ready && keep_apart(&call);
  bool is_done = is_ready && run(call.is_strided ? function->strided : function->dense, result, arguments, true);
  if (is_done) answer = to_python(function->result, result);
  end_call(&call, !is_ready ? REFUSED : is_done ? RETURNED : PANICKED);
  return answer;
}

// The class keeps pointing at its name.
static PyObject *new_class(const char *module, const char *name, PyType_Slot *slots) {
  char *whole;
  if (asprintf(&whole, "%s.%s", module, name) < 0) return PyErr_NoMemory();
  unsigned flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE;
  return PyType_FromSpec(&(PyType_Spec){whole, sizeof(Instance), 0, flags, slots});
}

static PyObject *new_exception(PyObject *module, const char *module_name, const char *name, const char *documentation) {
  char whole[strlen(module_name) + strlen(name) + 2];
  sprintf(whole, "%s.%s", module_name, name);
  PyObject *made = PyErr_NewExceptionWithDoc(whole, documentation, PyExc_RuntimeError, NULL);
  return made && PyModule_AddObjectRef(module, name, made) == 0 ? made : NULL;
}

void *nadya_python_module(const char *name, const Function *functions, const Type *const *classes) {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_size = -1};
  static PyType_Slot object_slots[] = {{Py_tp_dealloc, drop_instance}, {0}};
  static PyType_Slot owner_slots[] = {{Py_tp_dealloc, drop_instance}, {Py_bf_getbuffer, lend_tensor}, {0}};
  definition.m_name = name;
  PyObject *module = PyModule_Create(&definition), *full_name = module ? PyModule_GetNameObject(module) : NULL;
  if (!full_name || !(owner_class = new_class(name, "Tensor", owner_slots)) ||
      !(function_class = new_class(name, "Function", (PyType_Slot[]){{0}})) ||
      !(panic_class = new_exception(module, name, "Panic", "A function has panicked.")) ||
      !(error_class = new_exception(module, name, "Error", "A function has returned an Error, whose value is args[0]."))) {
    return NULL;
  }
  for (; *classes; classes++) {
    PyObject *made = *(*classes)->python_class = new_class(name, (*classes)->name, object_slots);
    if (!made || PyModule_AddObjectRef(module, (*classes)->name, made) != 0) return NULL;
  }
  for (; functions->name; functions++) {
    PyMethodDef *method = malloc(sizeof *method);
    PyObject *self = method ? new_instance(function_class, NULL, (void *)functions) : PyErr_NoMemory();
    if (!self) return NULL;
    *method = (PyMethodDef){functions->name, (PyCFunction)(void (*)(void))call_function, METH_FASTCALL | METH_KEYWORDS,
                            functions->documentation};
    PyObject *callable = PyCFunction_NewEx(method, self, full_name);
    if (!callable || PyModule_AddObjectRef(module, functions->name, callable) != 0) return NULL;
  }
  return module;
}
