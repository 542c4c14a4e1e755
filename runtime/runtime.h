// What the parts of the runtime share. Generated code calls the nadya_ functions by name.
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED 1
#endif
#endif

// Only what a library's header declares is visible outside it.
#define EXPORTED __attribute__((visibility("default")))

typedef struct {
  char *data;
  size_t length;
} String;

typedef struct {
  void *data;
  size_t rank;
  size_t *shape;
} Tensor;

// A site is `file:line:col`.
_Noreturn void nadya_panic_with(const char *site, const char *format, ...) __attribute__((format(printf, 2, 3)));
void nadya_guard_stack(void);
void nadya_append(String *text, const char *bytes, size_t length);
