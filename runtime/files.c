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
  append_word(message, strerror_l(error, c_locale()));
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

// What cannot be mapped, such as a pipe, is read.
void nadya_map_file(Tensor *bytes, const String *path, String *message) {
  char name[PATH_MAX];
  struct stat status;
  bool is_plain = !terminate_path(name, path) && stat(name, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  int file = is_plain ? open(name, O_RDONLY) : -1;
  bool is_mapped = file >= 0 && fstat(file, &status) == 0 && map_tensor(bytes, file, (Size)status.st_size);
  if (file >= 0) close(file);
  if (is_mapped) return;
  bool is_read = nadya_read_file(path, message);
  nadya_bytes_new(bytes, is_read ? message->length : 0);
  if (is_read && message->length) memcpy(bytes->data, message->data, message->length);
  if (is_read) nadya_string_free(message);
}

static int write_all(int file, const String *contents) {
  for (size_t done = 0; done < contents->length;) {
    ssize_t written = write(file, contents->data + done, contents->length - done);
    if (written >= 0) done += (size_t)written;
    else if (errno != EINTR) return errno;
  }
  return 0;
}

static int write_and_close(int file, const String *contents) {
  if (file < 0) return errno;
  int error = write_all(file, contents);
  return close(file) != 0 && !error ? errno : error;
}

// Replaces a path by the end of its chain of links, also if nothing is there yet.
static int follow_links(char path[PATH_MAX]) {
  char target[PATH_MAX];
  for (ssize_t length; (length = readlink(path, target, sizeof target)) > 0;) {
    const char *slash = target[0] == '/' ? NULL : strrchr(path, '/');
    size_t kept = slash ? (size_t)(slash - path) + 1 : 0;
    if (kept + (size_t)length >= PATH_MAX) return ENAMETOOLONG;
    memcpy(path + kept, target, (size_t)length);
    path[kept + (size_t)length] = 0;
  }
  return 0;
}

// A new file takes the old one's place only once it is whole. What no new file can stand in for is written directly.
static int replace_file(char name[PATH_MAX], const String *contents) {
  static _Atomic unsigned serial;
  struct stat old, stream;
  bool exists = stat(name, &old) == 0;
  if (!exists && errno != ENOENT) return errno;
  fflush(stdout);
  for (int number = STDOUT_FILENO; exists && number <= STDERR_FILENO; number++) {
    if (fstat(number, &stream) == 0 && stream.st_dev == old.st_dev && stream.st_ino == old.st_ino) {
      return write_all(number, contents);
    }
  }
  if (exists && (!S_ISREG(old.st_mode) || old.st_nlink != 1)) return write_and_close(open(name, O_WRONLY | O_TRUNC), contents);
  if (exists && access(name, W_OK) != 0) return errno;
  int error = follow_links(name);
  if (error) return error;
  char temporary[PATH_MAX + 64];
  const char *slash = strrchr(name, '/');
  snprintf(temporary, sizeof temporary, "%.*s.nadya-%lld-%u", slash ? (int)(slash - name + 1) : 0, name, (long long)getpid(),
           serial++);
  int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (file < 0 && !(exists && (errno == EACCES || errno == EROFS))) return errno;
  if (exists && (file < 0 || fchown(file, old.st_uid, old.st_gid) != 0)) {
    if (file >= 0) close(file), unlink(temporary);
    return write_and_close(open(name, O_WRONLY | O_TRUNC), contents);
  }
  if (exists) fchmod(file, old.st_mode & 07777);
  error = write_and_close(file, contents);
  if (!error && rename(temporary, name) != 0) error = errno;
  if (error) unlink(temporary);
  return error;
}

bool nadya_write_file(const String *path, const String *contents, String *message) {
  char name[PATH_MAX];
  int error = terminate_path(name, path);
  if (!error) error = replace_file(name, contents);
  return !error || report(message, "cannot write ", path, error);
}
