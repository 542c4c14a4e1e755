// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 500 };
static double h[N][N], u[N][N + 1], v[N + 1][N];

int main(void) {
  for (long i = 0; i < N * N; i++) h[i / N][i % N] = noise(i);
  for (long t = 0; t < 800; t++)
    for (long i = 0; i < N; i++) {
      for (long j = 1; j < N; j++) u[i][j] -= 0.2 * (h[i][j] - h[i][j - 1]);
      if (i + 1 < N)
        for (long j = 0; j < N; j++) v[i + 1][j] -= 0.2 * (h[i + 1][j] - h[i][j]);
      for (long j = 0; j < N; j++) h[i][j] -= 0.2 * (u[i][j + 1] - u[i][j] + v[i + 1][j] - v[i][j]);
    }
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) total += h[i][j] * h[i][j];
  printf("%f\n", total);
}
