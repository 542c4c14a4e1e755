// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 1024 };

static void step(uint8_t (*restrict from)[N], uint8_t (*restrict to)[N]) {
  for (long i = 0; i < N; i++) {
    uint8_t columns[N + 2], *up = from[(i + N - 1) % N], *down = from[(i + 1) % N];
    for (long j = 0; j < N; j++) columns[j + 1] = up[j] + from[i][j] + down[j];
    columns[0] = columns[N], columns[N + 1] = columns[1];
    for (long j = 0; j < N; j++) {
      uint8_t around = columns[j] + columns[j + 1] + columns[j + 2];
      to[i][j] = (around == 3) | ((around == 4) & (from[i][j] == 1));
    }
  }
}

int main(void) {
  uint8_t (*a)[N] = aligned_alloc(64, N * N), (*b)[N] = aligned_alloc(64, N * N);
  for (long i = 0; i < N * N; i++) a[i / N][i % N] = noise(i) < 0.4;
  for (long t = 0; t < 750; t++) step(a, b), step(b, a);
  long total = 0;
  for (long i = 0; i < N * N; i++) total += a[i / N][i % N];
  printf("%ld\n", total);
}
