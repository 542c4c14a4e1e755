// Starting and ending: arguments, output and panics.
#include "runtime.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int argument_count;
static char **arguments;

_Noreturn void nadya_panic_with(const char *site, const char *format, ...) {
  FILE *out = begin_panic(site);
  va_list details;
  va_start(details, format);
  vfprintf(out, format, details);
  end_panic(out);
}

_Noreturn void nadya_panic(const char *site, const char *cause, Size length) {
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

void nadya_start(int count, char **values) {
  argument_count = count;
  arguments = values;
  prepare_process();
}

static _Noreturn void fail_output(void) { nadya_panic_with("", "cannot write the output: %s", strerror(errno)); }

int nadya_finish(int code) {
  if (fflush(stdout) != 0) fail_output();
  return code;
}

static bool write_line(FILE *stream, const char *text, Size length) {
  flockfile(stream);
  bool written = (!length || fwrite(text, 1, length, stream) == length) && putc_unlocked('\n', stream) != EOF;
  funlockfile(stream);
  return written;
}

void nadya_print(const char *text, Size length) {
  // A host that catches panics has output of its own, and never ends ours.
  if (!write_line(stdout, text, length) || (nadya_is_attempting() && fflush(stdout) != 0)) fail_output();
}

void nadya_write(const String *text) {
  if ((text->length && fwrite(text->data, 1, text->length, stdout) != text->length) || fflush(stdout) != 0) fail_output();
}

void nadya_print_error(const char *text, Size length) {
  fflush(stdout);
  write_line(stderr, text, length);
}

int64_t nadya_argument_count(void) { return argument_count > 0 ? argument_count - 1 : 0; }

void nadya_argument(String *result, int64_t index) {
  *result = (String){0};
  nadya_append(result, arguments[index + 1], strlen(arguments[index + 1]));
}

double nadya_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
