// What the runtime needs of a POSIX system: catching panics, stack overflow, new stacks and mapped files.
#include "runtime.h"

#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
  jmp_buf resume;
  char *message;
  size_t length;
} Attempt;

static _Thread_local Attempt *attempt;

bool nadya_is_attempting(void) { return attempt; }

static __attribute__((noinline)) bool completes(Attempt *own, void (*work)(void *), void *argument) {
  if (_setjmp(own->resume)) return false;
  work(argument);
  return true;
}

bool nadya_attempt(void (*work)(void *), void *argument, String *message) {
  Attempt own, *outer = attempt;
  attempt = &own;
  bool is_done = completes(&own, work, argument);
  attempt = outer;
  if (!is_done) *message = (String){own.message, own.length}, forget_panic();
  return is_done;
}

// The first thread to panic speaks for all. It keeps standard output locked, so no half line follows the message.
static FILE *begin_panic(const char *site) {
  FILE *out = attempt ? open_memstream(&attempt->message, &attempt->length) : NULL;
  if (!out) {
    static atomic_flag panicking = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&panicking)) pause();
    flockfile(stdout);
    fflush(stdout);
    flockfile(out = stderr);
  }
  if (site) fprintf(out, "%s%spanic: ", site, *site ? ": " : "");
  return out;
}

static _Noreturn void end_panic(FILE *out) {
  if (out != stderr) fclose(out), _longjmp(attempt->resume, 1);
  fputc('\n', stderr);
  _exit(PANIC_EXIT_CODE);
}

static _Thread_local uintptr_t stack_top;
static uintptr_t stack_reach = (uintptr_t)1 << 30;

static void on_fault(int number, siginfo_t *fault, void *context) {
  (void)context;
  if (stack_top - (uintptr_t)fault->si_addr < stack_reach) nadya_panic_with("", "stack overflow");
  // It is some other fault, in C code: let it happen again, unhandled.
  signal(number, SIG_DFL);
}

// Each thread that runs generated code calls this. The handler needs a stack of its own to run on.
void nadya_guard_stack(void) {
#ifndef SANITIZED
  static _Thread_local char spare[1 << 16];
  if (stack_top || !arguments) return;
  stack_top = (uintptr_t)__builtin_frame_address(0);
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
#endif
}

#ifdef SANITIZED
// A failed allocation is a panic, as it is without the sanitizer.
EXPORTED const char *__asan_default_options(void) { return "allocator_may_return_null=1"; }
#endif

static void prepare_process(void) {
  // A parent may have left it ignored. With the default, a closed pipe ends the program quietly.
  signal(SIGPIPE, SIG_DFL);
  // A file that would pass the size limit is a failed write, to be reported.
  signal(SIGXFSZ, SIG_IGN);
#ifndef SANITIZED
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) stack_reach += limit.rlim_cur;
  struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  nadya_guard_stack();
#else
  (void)on_fault;
#endif
}

// The C library's own function, where the program exports another under that name.
void *nadya_find_in_system(void *_Atomic *cell, const char *name) {
  if (!*cell) *cell = dlsym(dlopen("libm.so.6", RTLD_LAZY), name);
  return *cell;
}

// An ordinary tensor in all but its release: its header is on a page of its own before the file, and writes stay private.
static bool map_tensor(Tensor *result, int file, Size length) {
  Size page = (Size)sysconf(_SC_PAGESIZE);
  int access = PROT_READ | PROT_WRITE, flags = MAP_PRIVATE | MAP_NORESERVE;
  char *block = is_pooled(0) ? mmap(NULL, page + length, access, flags | MAP_ANONYMOUS, -1, 0) : MAP_FAILED;
  if (block == MAP_FAILED) return false;
  if (mmap(block + page, length, access, flags | MAP_FIXED, file, 0) == MAP_FAILED) return munmap(block, page + length), false;
  Size *shape = (Size *)(block + page) - 1;
  *shape = length;
  ((Storage *)shape)[-1] = (Storage){block, (page + length) | MAPPED};
  *result = (Tensor){block + page, 1, shape};
  return true;
}

static void unmap(void *block, Size size) { munmap(block, size); }

static void prefer_large_pages(void *block, Size size) {
#ifdef MADV_HUGEPAGE
  madvise((void *)(((uintptr_t)block + 4095) & ~(uintptr_t)4095), size - 4096, MADV_HUGEPAGE);
#endif
}

typedef struct {
  void (*glue)(void *value, int64_t depth);
  void *value;
  Pools *pools;
  bool passes_panics;
  String panic;
} Continuation;

static void run_glue(void *argument) { ((Continuation *)argument)->glue(((Continuation *)argument)->value, -100000); }

static void *run_continuation(void *argument) {
  Continuation *next = argument;
  nadya_guard_stack();
  pools = *next->pools;
  release_reach = 64 * MEBIBYTE;
  if (next->passes_panics) nadya_attempt(run_glue, next, &next->panic);
  else run_glue(next);
  *next->pools = pools;
  return NULL;
}

// Glue that has recursed far goes on here. A thread is the portable way to get a stack; this one waits for it.
void nadya_on_new_stack(const char *site, void (*glue)(void *, int64_t), void *value) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 * MEBIBYTE);
  Continuation next = {glue, value, &pools, nadya_is_attempting(), {0}};
  if (pthread_create(&thread, &attributes, run_continuation, &next) != 0) nadya_panic_with(site, "stack overflow");
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  if (next.panic.data) nadya_panic_again(&next.panic);
}
