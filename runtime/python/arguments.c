// Part of module.c: from Python's values to ours. What a call takes hold of on the way is given back when it ends.

typedef enum { REFUSED, RETURNED, PANICKED } Outcome;

typedef struct Hold {
  struct Hold *next;
  // A value is GIVEN to the callee, or only LENT; an object is READ, CHANGED or MOVED.
  enum { MEMORY, REFERENCE, BUFFER, GIVEN, LENT, READ, CHANGED, MOVED } kind;
  const char *parameter;
  const Type *type;
  void *value;
  PyObject *object;
  Py_buffer view;
} Hold;

typedef struct {
  const char *function, *parameter;
  bool is_strided;
  Hold *holds;
  size_t used;
  _Alignas(16) char spare[2048];
} Call;

static void begin_call(Call *call, const char *function) {
  call->function = function, call->is_strided = false, call->holds = NULL, call->used = 0;
}

// Zeros, which last as long as the call.
static void *room(Call *call, size_t size) {
  size = (size + 15) & ~(size_t)15;
  if (size <= sizeof call->spare - call->used) return memset(call->spare + (call->used += size) - size, 0, size);
  Hold *block = calloc(1, sizeof *block + size);
  if (!block) return PyErr_NoMemory();
  block->next = call->holds, call->holds = block;
  return block + 1;
}

static Hold *new_hold(Call *call) { return room(call, sizeof(Hold)); }

static bool add_hold(Call *call, Hold *hold, int kind, const Type *type, void *value) {
  hold->next = call->holds, hold->kind = kind, hold->parameter = call->parameter, hold->type = type, hold->value = value;
  call->holds = hold;
  return true;
}

// Takes a new reference.
static PyObject *keep(Call *call, PyObject *object) {
  Hold *hold = object ? new_hold(call) : NULL;
  if (!hold) return Py_XDECREF(object), NULL;
  add_hold(call, hold, REFERENCE, NULL, object);
  return object;
}

static void end_call(Call *call, Outcome outcome) {
  for (Hold *hold = call->holds, *next; hold; hold = next) {
    Instance *instance = hold->value;
    next = hold->next;
    if (hold->kind == LENT || (hold->kind == GIVEN && outcome == REFUSED)) drop_value(hold->type, hold->value);
    if (hold->kind == READ) instance->readers--;
    if (hold->kind == CHANGED || hold->kind == MOVED) instance->readers = 0;
    if (hold->kind == MOVED && outcome != REFUSED) instance->loss = "an earlier call has moved it";
    if (hold->kind == CHANGED && outcome == PANICKED && hold->type->is_fragile) instance->loss = "a call panicked while it was changing it";
    if (hold->kind == BUFFER) PyBuffer_Release(&hold->view);
    if (hold->kind == REFERENCE) Py_DECREF(hold->value);
    if (hold->kind == MEMORY) free(hold);
  }
}

static bool refuse(Call *call, PyObject *class, const char *format, ...) {
  PyErr_Clear();
  va_list details;
  va_start(details, format);
  PyObject *cause = PyUnicode_FromFormatV(format, details);
  va_end(details);
  if (cause) PyErr_Format(class, "%s(): `%s` %U", call->function, call->parameter, cause), Py_DECREF(cause);
  return false;
}

static bool mismatch(Call *call, const Type *type, PyObject *object) {
  PyErr_Clear();
  PyObject *name = keep(call, PyType_GetName(Py_TYPE(object)));
  return name && refuse(call, PyExc_TypeError, "must be %s, not %U", type->name, name);
}

static bool has_class(PyObject *object, const char *prefix) {
  PyObject *name = PyType_GetName(Py_TYPE(object));
  bool has = name && strncmp(PyUnicode_AsUTF8AndSize(name, NULL), prefix, strlen(prefix)) == 0;
  Py_XDECREF(name);
  return has;
}

// Rounds once, to the nearest.
static void store_float(void *place, double value, char form, size_t size) {
  if (size == 8) *(double *)place = value;
  if (size == 4) *(float *)place = (float)value;
  if (size != 2) return;
  int fraction = form == 'B' ? 7 : 10, least = form == 'B' ? -126 : -14, infinity = 0x7fff >> fraction << fraction;
  int exponent = isfinite(value) && value != 0 && ilogb(value) > least ? ilogb(value) : least;
  double bits = nearbyint(ldexp(fabs(value), fraction - exponent)) + ldexp(exponent - least, fraction);
  *(uint16_t *)place = (uint16_t)((signbit(value) ? 0x8000 : 0) | (isnan(value) ? 0x7fff : (int)fmin(bits, infinity)));
}

static bool from_number(Call *call, const Type *type, PyObject *object, void *place) {
  size_t size = type->size;
  if (type->form == 'b') {
    if (!PyBool_Check(object) && !has_class(object, "bool")) return mismatch(call, type, object);
    return *(char *)place = (char)PyObject_IsTrue(object), true;
  }
  if (type->form == 'c') {
    PyObject *number = PyUnicode_Check(object) ? NULL : keep(call, PyObject_CallFunctionObjArgs((PyObject *)&PyComplex_Type, object, NULL));
    if (!number) return mismatch(call, type, object);
    store_float(place, PyComplex_RealAsDouble(number), 'f', size / 2);
    return store_float((char *)place + size / 2, PyComplex_ImagAsDouble(number), 'f', size / 2), true;
  }
  if (type->form == 'f' || type->form == 'B') {
    double value = PyFloat_AsDouble(object);
    if (value == -1 && PyErr_Occurred()) return mismatch(call, type, object);
    return store_float(place, value, type->form, size), true;
  }
  PyObject *integer = PyLong_CheckExact(object) ? object : keep(call, PyNumber_Index(object));
  if (!integer) return mismatch(call, type, object);
  uint64_t bits = type->form == 'i' ? (uint64_t)PyLong_AsLongLong(integer) : PyLong_AsUnsignedLongLong(integer);
  memcpy(place, &bits, size);
  bool fits = type->form == 'i' ? nadya_integer_at(place, size) == (int64_t)bits : size == 8 || bits >> 8 * size == 0;
  return (fits && !(bits == UINT64_MAX && PyErr_Occurred())) || refuse(call, PyExc_OverflowError, "does not fit in %s", type->name);
}

static bool holds_elements(const Py_buffer *view, const Type *element) {
  const char *code = view->format ? view->format : "B";
  if (*code && strchr(view->itemsize == 1 ? "@=<>|!" : "@=<|", *code)) code++;
  if ((size_t)view->itemsize != element->size) return false;
  if (element->form == 'i' || element->form == 'u') return *code && !code[1] && strchr(element->form == 'i' ? "bhilqn" : "BHILQN", *code);
  return strcmp(code, format_of(element)) == 0;
}

// An array of the right elements and rank. A rank of -1 stands for one element.
static Py_buffer *buffer_of(Call *call, const Type *type, const Type *element, int rank, bool is_written, PyObject *object) {
  PyObject *array = object, *dtype = NULL;
  Hold *hold = new_hold(call);
  if (hold && element->form == 'B' && (dtype = keep(call, PyObject_GetAttrString(object, "dtype")))) {
    PyObject *spelled = keep(call, PyObject_Str(dtype));
    bool is_brain = spelled && PyUnicode_CompareWithASCIIString(spelled, "bfloat16") == 0;
    array = is_brain ? keep(call, PyObject_CallMethod(object, "view", "s", "uint16")) : NULL;
  }
  if (!hold) return NULL;
  PyErr_Clear();
  Py_buffer *view = &hold->view;
  bool is_buffer = array && PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) == 0;
  if (is_buffer) hold->object = array, add_hold(call, hold, BUFFER, type, is_written ? view : NULL);
  if (!is_buffer || !holds_elements(view, element) || (element->form == 'B' && !dtype)) {
    PyErr_Clear();
    if ((dtype = keep(call, PyObject_GetAttrString(object, "dtype")))) refuse(call, PyExc_TypeError, "must hold %s, not %S", element->name, dtype);
    else if (is_buffer) refuse(call, PyExc_TypeError, "must hold %s, not elements of format `%s`", element->name, view->format);
    else mismatch(call, type, object);
    return NULL;
  }
  if (rank >= 0 && view->ndim != rank) return refuse(call, PyExc_TypeError, "must have rank %d, not %d", rank, view->ndim), NULL;
  if (rank < 0 && view->len != view->itemsize) return refuse(call, PyExc_TypeError, "must be an array of one element"), NULL;
  if (is_written && view->readonly) return refuse(call, PyExc_ValueError, "is changed, but this array is read-only"), NULL;
  return view;
}

// Whether each axis steps over all that the shorter steps cover, so that no element lies where another does.
static bool is_spread(const Py_buffer *view) {
  for (int axis = 0; view->strides && view->len && axis < view->ndim; axis++) {
    Py_ssize_t step = labs(view->strides[axis]), covered = view->itemsize;
    for (int other = 0; other < view->ndim; other++) {
      if (other != axis && labs(view->strides[other]) <= step) covered += labs(view->strides[other]) * (view->shape[other] - 1);
    }
    if (view->shape[axis] > 1 && step < covered) return false;
  }
  return true;
}

static bool is_aligned(const Py_buffer *view, const Type *element) {
  bool is = (uintptr_t)view->buf % (element->form == 'c' ? element->size / 2 : element->size) == 0;
  for (int axis = 0; view->strides && axis < view->ndim; axis++) is &= view->shape[axis] == 1 || view->strides[axis] % view->itemsize == 0;
  return is || view->len == 0;
}

// The caller's own elements, with the strides after the extents.
static bool as_window(Call *call, const Type *borrow, PyObject *object, Tensor *window) {
  const Type *type = borrow->parts[0];
  Py_buffer *view = buffer_of(call, borrow, type->parts[0], (int)type->count, borrow->is_mutable, object);
  Size rank = type->count, *words = view ? room(call, 2 * rank * sizeof *words) : NULL;
  if (!words) return false;
  if (!is_aligned(view, type->parts[0])) return refuse(call, PyExc_ValueError, "has elements that are not aligned; pass a copy");
  if (borrow->is_mutable && !is_spread(view)) return refuse(call, PyExc_ValueError, "is changed, but its elements may overlap each other");
  bool is_dense = PyBuffer_IsContiguous(view, 'C');
  for (size_t axis = rank, step = 1; axis-- > 0; step *= words[axis]) {
    words[axis] = (size_t)view->shape[axis];
    words[rank + axis] = is_dense ? step : (size_t)(view->strides[axis] / view->itemsize);
  }
  call->is_strided |= !is_dense;
  *window = (Tensor){view->buf, ~rank, words};
  return true;
}

static void allocate_tensor(void *result, void *const *arguments) {
  Py_buffer *view = arguments[0];
  Size *data = nadya_tensor_allocate("", (size_t)view->ndim, (const int64_t *)view->shape, (size_t)view->itemsize);
  *(Tensor *)result = (Tensor){data, (size_t)view->ndim, data - view->ndim};
}

static bool from_array(Call *call, const Type *type, PyObject *object, Tensor *tensor, bool is_lent) {
  Py_buffer *view = buffer_of(call, type, type->parts[0], (int)type->count, false, object);
  Hold *hold = view ? new_hold(call) : NULL;
  if (!hold) return false;
  if (is_lent && PyBuffer_IsContiguous(view, 'C') && is_aligned(view, type->parts[0])) {
    return *tensor = (Tensor){view->buf, type->count, (Size *)view->shape}, true;
  }
  return run(allocate_tensor, tensor, (void *[]){view}, false) && add_hold(call, hold, is_lent ? LENT : GIVEN, type, tensor) &&
         (view->len == 0 || PyBuffer_ToContiguous(tensor->data, view, view->len, 'C') == 0);
}

// The value of an object, for as long as the call lasts.
static void *claim(Call *call, const Type *type, PyObject *object, int kind) {
  Instance *instance = (Instance *)object;
  if ((void *)Py_TYPE(object) != *type->python_class) return mismatch(call, type, object), NULL;
  if (instance->loss) return refuse(call, PyExc_ValueError, "has no value: %s", instance->loss), NULL;
  if (instance->readers < 0 || (instance->readers > 0 && kind != READ)) {
    return refuse(call, PyExc_RuntimeError, "is already borrowed, by another argument or by a call that is still running"), NULL;
  }
  Hold *hold = new_hold(call);
  if (!hold) return NULL;
  instance->readers = kind == READ ? instance->readers + 1 : -1;
  add_hold(call, hold, kind, type, instance);
  return instance->value;
}

static void *borrowed(Call *call, const Type *borrow, PyObject *object);

// With `is_lent`, the callee only looks at the value.
static bool from_python(Call *call, const Type *type, PyObject *object, void *place, bool is_lent) {
  switch (type->form) {
  case '&': return *(void **)place = borrowed(call, type, object);
  case 't': return from_array(call, type, object, place, is_lent);
  case 's': {
    if (!PyUnicode_Check(object)) return mismatch(call, type, object);
    Py_ssize_t length;
    char *bytes = (char *)PyUnicode_AsUTF8AndSize(object, &length);
    if (!bytes) {
      PyErr_Clear();
      PyObject *encoded = keep(call, PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape"));
      if (!encoded || PyBytes_AsStringAndSize(encoded, &bytes, &length) != 0) return refuse(call, PyExc_ValueError, "is no text that UTF-8 can hold");
    }
    if (is_lent) return *(String *)place = (String){bytes, (size_t)length}, true;
    Hold *hold = new_hold(call);
    return hold && (nadya_string_new(place, bytes, (size_t)length), add_hold(call, hold, GIVEN, type, place));
  }
  case 'o':
  case 'r':
    *(int32_t *)place = type->form == 'o' && object == Py_None;
    return *(int32_t *)place || from_python(call, type->parts[0], object, (char *)place + type->offsets[0], is_lent);
  case 'T': {
    if (type->count == 0 && object == Py_None) return true;
    PyObject *tuple = PyTuple_Check(object) ? object : PyList_Check(object) ? keep(call, PyList_AsTuple(object)) : NULL;
    if (!tuple) return mismatch(call, type, object);
    if ((size_t)PyTuple_Size(tuple) != type->count) {
      return refuse(call, PyExc_TypeError, "must have %zu parts, not %zd", type->count, PyTuple_Size(tuple));
    }
    for (size_t at = 0; at < type->count; at++) {
      if (!from_python(call, type->parts[at], PyTuple_GetItem(tuple, (Py_ssize_t)at), (char *)place + type->offsets[at], is_lent)) return false;
    }
    return true;
  }
  case 'x': {
    // As in the language, what can be copied is.
    void *value = claim(call, type, object, is_lent || type->copy ? READ : MOVED);
    if (!value || is_lent || !type->copy) return value && memcpy(place, value, type->size);
    Hold *hold = new_hold(call);
    return hold && run(type->copy, place, &value, false) && add_hold(call, hold, GIVEN, type, place);
  }
  default: return from_number(call, type, object, place);
  }
}

// The address of what a borrow points to.
static void *borrowed(Call *call, const Type *borrow, PyObject *object) {
  const Type *target = borrow->parts[0];
  if (target->form == 'x') return claim(call, target, object, borrow->is_mutable ? CHANGED : READ);
  if (borrow->is_mutable) {
    Py_buffer *view = buffer_of(call, borrow, target, -1, true, object);
    return view ? view->buf : NULL;
  }
  void *place = room(call, target->size);
  return place && from_python(call, target, object, place, true) ? place : NULL;
}

// Our side takes each argument by its address.
static void *from_argument(Call *call, const Type *type, PyObject *object) {
  bool is_window = type->form == '&' && type->parts[0]->form == 't';
  if (type->form == '&' && !is_window) return borrowed(call, type, object);
  void *place = room(call, is_window ? sizeof(Tensor) : type->size);
  return place && (is_window ? as_window(call, type, object, place) : from_python(call, type, object, place, false)) ? place : NULL;
}

static void bounds_of(const Py_buffer *view, char **first, char **end) {
  *first = view->buf, *end = *first + (view->strides && view->len ? view->itemsize : view->len);
  for (int axis = 0; view->strides && view->len && axis < view->ndim; axis++) {
    *(view->strides[axis] < 0 ? first : end) += view->strides[axis] * (view->shape[axis] - 1);
  }
}

// An array that is changed shares no element with another. Where two interleave, NumPy works out whether they meet.
static bool keep_apart(Call *call) {
  static PyObject *shares_memory;
  for (Hold *changed = call->holds; changed; changed = changed->next) {
    for (Hold *other = call->holds; changed->kind == BUFFER && changed->value && other; other = other->next) {
      if (other == changed || other->kind != BUFFER || !other->view.len || !changed->view.len) continue;
      char *first[2], *end[2];
      bounds_of(&changed->view, &first[0], &end[0]), bounds_of(&other->view, &first[1], &end[1]);
      if (first[0] >= end[1] || first[1] >= end[0]) continue;
      PyObject *meets = imported(&shares_memory, "numpy", "shares_memory") ? PyObject_CallFunction(shares_memory, "OOn", changed->object, other->object, (Py_ssize_t)1 << 20) : NULL;
      Py_XDECREF(meets);
      call->parameter = changed->parameter;
      if (meets != Py_False) return refuse(call, PyExc_ValueError, "is changed, but it overlaps `%s`", other->parameter);
    }
  }
  return true;
}
