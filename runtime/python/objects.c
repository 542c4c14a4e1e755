// Part of module.c: running our code, and the objects that own our values.

typedef struct {
  PyObject_HEAD
  const Type *type;
  void *value;
  // Why it has no value any more, if it has none.
  const char *loss;
  // How many running calls read it, or -1 while one may change it. Only the holder of the GIL counts.
  Py_ssize_t readers;
} Instance;

typedef struct {
  Code code;
  void *result, *const *arguments;
} Work;

static void do_work(void *argument) {
  Work *work = argument;
  work->code(work->result, work->arguments);
}

// A panic becomes an exception.
static bool run(Code code, void *result, void *const *arguments, bool lets_go) {
  String panic;
  PyThreadState *thread = lets_go ? PyEval_SaveThread() : NULL;
  bool is_done = nadya_attempt(do_work, &(Work){code, result, arguments}, &panic);
  if (thread) PyEval_RestoreThread(thread);
  if (is_done) return true;
  PyObject *message = PyUnicode_DecodeUTF8(panic.data, (Py_ssize_t)panic.length, "replace");
  if (message) PyErr_SetObject(panic_class, message), Py_DECREF(message);
  free(panic.data);
  return false;
}

// Drops a value of any type, also while an exception is on its way.
static void drop_value(const Type *type, void *value) {
  if (type->form == 's') nadya_string_free(value);
  if (type->form == 't') nadya_tensor_free(value);
  if (type->form == 'o' || type->form == 'r') {
    size_t which = (size_t) * (int32_t *)value;
    if (which < type->count) drop_value(type->parts[which], (char *)value + type->offsets[which]);
  }
  for (size_t at = 0; type->form == 'T' && at < type->count; at++) drop_value(type->parts[at], (char *)value + type->offsets[at]);
  if (type->form != 'x') return;
  PyObject *kind, *error, *trace;
  PyErr_Fetch(&kind, &error, &trace);
  if (!run(type->drop, value, &value, false)) PyErr_WriteUnraisable(NULL);
  PyErr_Restore(kind, error, trace);
}

static PyObject *new_instance(PyObject *class, const Type *type, void *value) {
  Instance *instance = (Instance *)PyType_GenericAlloc((PyTypeObject *)class, 0);
  if (instance) instance->type = type, instance->value = value;
  return (PyObject *)instance;
}

// Takes the value, also if it fails.
static PyObject *adopt(PyObject *class, const Type *type, void *value) {
  void *own = malloc(type->size + 1);
  PyObject *instance = own ? new_instance(class, type, memcpy(own, value, type->size)) : PyErr_NoMemory();
  if (!instance) free(own), drop_value(type, value);
  return instance;
}

static void drop_instance(PyObject *self) {
  Instance *instance = (Instance *)self;
  PyObject *class = (PyObject *)Py_TYPE(self);
  if (!instance->loss) drop_value(instance->type, instance->value);
  free(instance->value);
  PyObject_Free(self);
  Py_DECREF(class);
}

// A bf16 has no code in the buffer protocol, and goes as its bits.
static const char *format_of(const Type *element) {
  size_t width = (size_t)__builtin_ctzll(element->size);
  switch (element->form) {
  case 'b': return "?";
  case 'c': return width == 3 ? "Zf" : "Zd";
  case 'f': return (const char *[]){"", "e", "f", "d"}[width];
  case 'i': return (const char *[]){"b", "h", "i", "l"}[width];
  default: return (const char *[]){"B", "H", "I", "L"}[width];
  }
}

static int lend_tensor(PyObject *self, Py_buffer *view, int flags) {
  const Type *type = ((Instance *)self)->type;
  Tensor *tensor = ((Instance *)self)->value;
  Py_ssize_t size = (Py_ssize_t)type->parts[0]->size, length = size;
  for (size_t axis = 0; axis < type->count; axis++) length *= (Py_ssize_t)tensor->shape[axis];
  *view = (Py_buffer){.buf = tensor->data, .obj = Py_NewRef(self), .len = length, .itemsize = size, .ndim = (int)type->count};
  view->format = flags & PyBUF_FORMAT ? (char *)format_of(type->parts[0]) : NULL;
  view->shape = (Py_ssize_t *)tensor->shape;
  return 0;
}

// An attribute of a module, which is imported when it is first needed.
static PyObject *imported(PyObject **cell, const char *module_name, const char *name) {
  PyObject *module = *cell ? NULL : PyImport_ImportModule(module_name);
  if (module) *cell = PyObject_GetAttrString(module, name), Py_DECREF(module);
  return *cell;
}
