// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 200000 };

int main(void) {
  uint64_t total = 0;
  uint32_t *keys = malloc(N * 4), *spare = malloc(N * 4);
  for (uint32_t round = 0; round < 150; round++) {
    for (uint32_t i = 0; i < N; i++) keys[i] = (i + round) * 2654435761u;
    for (int shift = 0; shift < 32; shift += 8) {
      int starts[257] = {0};
      for (long i = 0; i < N; i++) starts[(keys[i] >> shift & 255) + 1]++;
      for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
      for (long i = 0; i < N; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
      uint32_t *old = keys;
      keys = spare, spare = old;
    }
    total += keys[N / 3];
  }
  printf("%lu\n", total);
}
