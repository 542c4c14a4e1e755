// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 20001 };
static double x[N], source[N];

int main(void) {
  for (long i = 0; i < N; i++) x[i] = noise(i), source[i] = 1e-6 * noise(i + 30000);
  for (long t = 0; t < 15000; t++) {
    for (long i = 1; i < N - 1; i += 2) x[i] = 0.5 * (x[i - 1] + x[i + 1]) + source[i];
    for (long i = 2; i < N - 1; i += 2) x[i] = 0.5 * (x[i - 1] + x[i + 1]) + source[i];
  }
  double total = 0;
  for (long i = 0; i < N; i++) total += x[i] * x[i];
  printf("%f\n", total);
}
