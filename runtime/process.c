// Starting and ending: arguments, output, panics and stack overflow.
#include "runtime.h"

#include <dlfcn.h>
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { PANIC_EXIT_CODE = 101 };

static int argument_count;
static char **arguments;

typedef struct {
  jmp_buf resume;
  char *message;
  size_t length;
} Attempt;

static _Thread_local Attempt *attempt;
static void forget_panic(void);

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

_Noreturn void nadya_panic_with(const char *site, const char *format, ...) {
  FILE *out = begin_panic(site);
  va_list details;
  va_start(details, format);
  vfprintf(out, format, details);
  end_panic(out);
}

_Noreturn void nadya_panic(const char *site, const char *cause, size_t length) {
  FILE *out = begin_panic(site);
  if (length) fwrite(cause, 1, length, out);
  end_panic(out);
}

_Noreturn void nadya_panic_again(String *message) {
  FILE *out = begin_panic(NULL);
  fwrite(message->data, 1, message->length, out);
  free(message->data);
  end_panic(out);
}

// A number for the panic that follows. Passed so, it needs no room in the frame of a function that may panic.
static _Thread_local String noted;
void nadya_note(int64_t detail) { nadya_append(&noted, (const char *)&detail, sizeof detail); }

// Each `{}` in the message takes the next detail, or the next note if there are none.
_Noreturn void nadya_fail(const char *site, const char *message, const int64_t *details) {
  if (!details) details = (const int64_t *)noted.data;
  FILE *out = begin_panic(site);
  for (const char *hole; (hole = strstr(message, "{}")); message = hole + 2) {
    fprintf(out, "%.*s%lld", (int)(hole - message), message, (long long)*details++);
  }
  fputs(message, out);
  end_panic(out);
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

void nadya_start(int count, char **values) {
  argument_count = count;
  arguments = values;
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

static _Noreturn void fail_output(void) { nadya_panic_with("", "cannot write the output: %s", strerror(errno)); }

int nadya_finish(int code) {
  if (fflush(stdout) != 0) fail_output();
  return code;
}

static bool write_line(FILE *stream, const char *text, size_t length) {
  flockfile(stream);
  bool written = (!length || fwrite(text, 1, length, stream) == length) && putc_unlocked('\n', stream) != EOF;
  funlockfile(stream);
  return written;
}

void nadya_print(const char *text, size_t length) {
  // A host that catches panics has output of its own, and never ends ours.
  if (!write_line(stdout, text, length) || (attempt && fflush(stdout) != 0)) fail_output();
}

void nadya_print_error(const char *text, size_t length) {
  fflush(stdout);
  write_line(stderr, text, length);
}

int64_t nadya_argument_count(void) { return argument_count > 0 ? argument_count - 1 : 0; }

void nadya_argument(String *result, int64_t index) {
  *result = (String){0};
  nadya_append(result, arguments[index + 1], strlen(arguments[index + 1]));
}

// The C library's own function, where the program exports another under that name.
void *nadya_find_in_system(void *_Atomic *cell, const char *name) {
  if (!*cell) *cell = dlsym(dlopen("libm.so.6", RTLD_LAZY), name);
  return *cell;
}

double nadya_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
