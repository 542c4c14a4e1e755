// What the ops of the `files` dialect become, and the program around the script.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void script(int64_t input);

int *file_open(int name) {
  int *file = malloc(sizeof *file);
  printf("open %c\n", *file = name);
  return file;
}
void file_write(int *file) { printf("write %c\n", *file); }
void file_send(int *file) { printf("send %c\n", *file), free(file); }
void file_close(int *file) { printf("close %c\n", *file), free(file); }

int main(void) {
  script(0);
  script(1);
}
