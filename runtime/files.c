// Standard input and whole files. On failure, the string that a function is given gets the message.
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool nadya_read_line(String *line) {
  fflush(stdout);
  char *bytes = NULL;
  size_t capacity = 0;
  ssize_t length = getline(&bytes, &capacity, stdin);
  bool found = length > 0;
  if (found && bytes[length - 1] == '\n') length -= length > 1 && bytes[length - 2] == '\r' ? 2 : 1;
  if (found) nadya_append(line, bytes, (size_t)length);
  free(bytes);
  return found;
}

static bool report(String *message, const char *verb, const String *path, int error) {
  nadya_string_free(message);
  append_word(message, verb);
  nadya_append(message, path->data, path->length);
  append_word(message, ": ");
  append_word(message, strerror(error));
  return false;
}

// Gives an error number, or 0.
static int terminate_path(char name[PATH_MAX], const String *path) {
  if (path->length >= PATH_MAX) return ENAMETOOLONG;
  if (!path->length) return ENOENT;
  memcpy(name, path->data, path->length);
  name[path->length] = 0;
  return strlen(name) == path->length ? 0 : EINVAL;
}

bool nadya_read_file(const String *path, String *contents) {
  char name[PATH_MAX], buffer[1 << 16];
  int error = terminate_path(name, path);
  FILE *file = error ? NULL : fopen(name, "rb");
  if (!file) return report(contents, "cannot read ", path, error ? error : errno);
  for (size_t length; (length = fread(buffer, 1, sizeof buffer, file));) nadya_append(contents, buffer, length);
  error = ferror(file) ? errno : 0;
  fclose(file);
  return !error || report(contents, "cannot read ", path, error);
}

static int write_and_close(int file, const String *contents) {
  if (file < 0) return errno;
  int error = 0;
  for (size_t done = 0; done < contents->length && !error;) {
    ssize_t written = write(file, contents->data + done, contents->length - done);
    if (written >= 0) done += (size_t)written;
    else if (errno != EINTR) error = errno;
  }
  return close(file) != 0 && !error ? errno : error;
}

// A new file takes the old one's place only once it is whole. A device or a pipe is written directly.
static int replace_file(const char *name, const String *contents) {
  static _Atomic unsigned serial;
  char target[PATH_MAX], temporary[PATH_MAX + 64];
  struct stat old;
  bool exists = stat(name, &old) == 0;
  fflush(stdout);
  if (exists && (!S_ISREG(old.st_mode) || strncmp(name, "/dev/std", 8) == 0)) {
    return write_and_close(open(name, O_WRONLY | O_APPEND), contents);
  }
  if (exists && access(name, W_OK) != 0) return errno;
  if (!exists || !realpath(name, target)) strcpy(target, name);
  const char *slash = strrchr(target, '/');
  snprintf(temporary, sizeof temporary, "%.*s.nadya-%ld-%u", slash ? (int)(slash - target + 1) : 0, target,
           (long)getpid(), serial++);
  int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (file < 0) return errno;
  if (exists) fchmod(file, old.st_mode & 07777);
  int error = write_and_close(file, contents);
  if (!error && rename(temporary, target) != 0) error = errno;
  if (error) unlink(temporary);
  return error;
}

bool nadya_write_file(const String *path, const String *contents, String *message) {
  char name[PATH_MAX];
  int error = terminate_path(name, path);
  if (!error) error = replace_file(name, contents);
  return !error || report(message, "cannot write ", path, error);
}
