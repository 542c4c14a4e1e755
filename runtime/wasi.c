// What stands in for posix.c in WebAssembly, which has no threads, signals or mapped files.
#include "runtime.h"

bool nadya_is_attempting(void) { return false; }

static FILE *begin_panic(const char *site) {
  fflush(stdout);
  if (site) fprintf(stderr, "%s%spanic: ", site, *site ? ": " : "");
  return stderr;
}

// A library's host may go on calling it.
static _Noreturn void end_panic(FILE *out) {
  fputc('\n', out);
  forget_panic();
  _Exit(PANIC_EXIT_CODE);
}

// The host calls this once the engine has stopped the program for want of stack.
EXPORTED void nadya_stack_overflow(void) { nadya_panic_with("", "stack overflow"); }

void nadya_guard_stack(void) {}

// WASI has no working folder, so the C library keeps one of its own.
static void prepare_process(void) {
  const char *folder = getenv("PWD");
  if (folder) chdir(folder);
}

static bool map_tensor(Tensor *result, int file, Size length) { return (void)result, (void)file, (void)length, false; }
static void unmap(void *block, Size size) { (void)block, (void)size; }
static void prefer_large_pages(void *block, Size size) { (void)block, (void)size; }

void nadya_on_new_stack(const char *site, void (*glue)(void *, int64_t), void *value) {
  (void)site;
  first_release = 0;
  glue(value, INT64_MIN);
}
