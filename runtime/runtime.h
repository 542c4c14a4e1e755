// What the parts of the runtime share. Generated code calls the nadya_ functions by name.
#pragma once
#define _GNU_SOURCE 1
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
// Runs `work`. If it panics, the process goes on, and `message` gets the place and the cause.
bool nadya_attempt(void (*work)(void *), void *argument, String *message);
// Whether this thread is inside such a call. Another thread that works for it then passes its panic on.
bool nadya_is_attempting(void);
_Noreturn void nadya_panic_again(String *message);
void nadya_guard_stack(void);
void *nadya_tensor_allocate(const char *site, size_t rank, const int64_t *extents, size_t element);
EXPORTED void nadya_tensor_free(Tensor *tensor);
EXPORTED void nadya_string_new(String *result, const char *bytes, size_t length);
EXPORTED void nadya_string_free(String *text);
double nadya_float_at(const void *value, int kind, size_t size);
int64_t nadya_integer_at(const void *value, size_t size);
void nadya_bytes_new(Tensor *result, int64_t length);
void nadya_append(String *text, const char *bytes, size_t length);
