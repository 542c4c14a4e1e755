// Part of module.c: from our values to Python's.

static PyObject *array_of(const Type *type, void *value) {
  static PyObject *as_array, *brain_float;
  PyObject *owner = adopt(owner_class, type, value);
  PyObject *array = owner && imported(&as_array, "numpy", "asarray") ? PyObject_CallFunctionObjArgs(as_array, owner, NULL) : NULL;
  Py_XDECREF(owner);
  if (!array || type->parts[0]->form != 'B') return array;
  PyObject *typed = imported(&brain_float, "ml_dtypes", "bfloat16") ? PyObject_CallMethod(array, "view", "O", brain_float) : NULL;
  Py_DECREF(array);
  return typed;
}

// Takes the value, also if it fails.
static PyObject *to_python(const Type *type, void *value) {
  size_t size = type->size;
  switch (type->form) {
  case 'b': return PyBool_FromLong(*(char *)value);
  case 'i': return PyLong_FromLongLong(nadya_integer_at(value, size));
  case 'u': return PyLong_FromUnsignedLongLong((uint64_t)nadya_integer_at(value, size) & UINT64_MAX >> (64 - 8 * size));
  case 'f':
  case 'B': return PyFloat_FromDouble(nadya_float_at(value, type->form, size));
  case 'c': return PyComplex_FromDoubles(nadya_float_at(value, 'f', size / 2), nadya_float_at((char *)value + size / 2, 'f', size / 2));
  case 't': return array_of(type, value);
  case 'x': return adopt(*type->python_class, type, value);
  case 's': {
    String *text = value;
    PyObject *decoded = PyUnicode_DecodeUTF8(text->length ? text->data : "", (Py_ssize_t)text->length, "surrogateescape");
    nadya_string_free(text);
    return decoded;
  }
  case 'o':
  case 'r': {
    size_t which = (size_t) * (int32_t *)value;
    PyObject *inner = which < type->count ? to_python(type->parts[which], (char *)value + type->offsets[which]) : Py_NewRef(Py_None);
    if (!inner || type->form == 'o' || which == 0) return inner;
    PyObject *error = PyObject_CallFunctionObjArgs(error_class, inner, NULL);
    if (error) PyErr_SetObject(error_class, error), Py_DECREF(error);
    Py_DECREF(inner);
    return NULL;
  }
  }
  if (type->count == 0) return Py_NewRef(Py_None);
  PyObject *tuple = PyTuple_New((Py_ssize_t)type->count);
  for (size_t at = 0; at < type->count; at++) {
    void *place = (char *)value + type->offsets[at];
    PyObject *part = tuple ? to_python(type->parts[at], place) : (drop_value(type->parts[at], place), NULL);
    if (part) PyTuple_SetItem(tuple, (Py_ssize_t)at, part);
    else Py_CLEAR(tuple);
  }
  return tuple;
}
