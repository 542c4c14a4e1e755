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

// As wide as an `index`, also where a pointer is not.
typedef uint64_t Size;

typedef struct {
  char *data;
  Size length;
} String;

typedef struct {
  void *data;
  Size rank;
  Size *shape;
} Tensor;

// A site is `file:line:col`.
_Noreturn void nadya_panic_with(const char *site, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Runs `work`. If it panics, the process goes on, and `message` gets the place and the cause.
bool nadya_attempt(void (*work)(void *), void *argument, String *message);
// Whether this thread is inside such a call. Another thread that works for it then passes its panic on.
bool nadya_is_attempting(void);
_Noreturn void nadya_panic_again(String *message);
void nadya_guard_stack(void);
void *nadya_tensor_allocate(const char *site, Size rank, const int64_t *extents, Size element);
EXPORTED void nadya_tensor_free(Tensor *tensor);
EXPORTED void nadya_string_new(String *result, const char *bytes, Size length);
EXPORTED void nadya_string_free(String *text);
double nadya_float_at(const void *value, int kind, Size size);
int64_t nadya_integer_at(const void *value, Size size);
void nadya_bytes_new(Tensor *result, int64_t length);
void nadya_append(String *text, const char *bytes, Size length);
