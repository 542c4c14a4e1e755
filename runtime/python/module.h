// How a module for Python describes its functions. `ndc --python` writes the tables, and module.c reads them.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct Type {
  // A number has its letter in text.c. The others are 's'tring, 't'ensor, 'T'uple, 'o'ption, 'r'esult, '&' and 'x'.
  char form;
  const char *name;
  size_t size;
  // Of a tensor's axes, or of the parts.
  size_t count;
  const struct Type *const *parts;
  const size_t *offsets;
  bool is_mutable;
  // The rest is for 'x', any other type. It is fragile if a panic in a written drop can leave it half dropped.
  bool is_fragile;
  void (*drop)(void *result, void *const *arguments), (*copy)(void *result, void *const *arguments);
  void **python_class;
} Type;

typedef void (*Code)(void *result, void *const *arguments);

typedef struct {
  const char *name;
  const Type *type;
  Code fallback;
} Parameter;

typedef struct {
  const char *name, *documentation;
  size_t count;
  const Parameter *parameters;
  const Type *result;
  // For arrays that are all dense, and for any.
  Code dense, strided;
} Function;

// Both lists end with a zero.
void *nadya_python_module(const char *name, const Function *functions, const Type *const *classes);
