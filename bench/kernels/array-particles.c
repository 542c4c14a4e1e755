// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 600 };
static double x[N], y[N], mass[N], u[N], v[N];

int main(void) {
  for (long i = 0; i < N; i++) x[i] = noise(i), y[i] = noise(i + 3001), mass[i] = noise(i + 7001);
  for (long t = 0; t < 400; t++) {
    for (long i = 0; i < N; i++) {
      double ax = 0, ay = 0;
      for (long j = 0; j < N; j++) {
        double dx = x[j] - x[i], dy = y[j] - y[i], squares = dx * dx + dy * dy + 0.01;
        double pull = mass[j] / (squares * sqrt(squares));
        ax += dx * pull, ay += dy * pull;
      }
      u[i] += 1e-5 * ax, v[i] += 1e-5 * ay;
    }
    for (long i = 0; i < N; i++) x[i] += 1e-3 * u[i], y[i] += 1e-3 * v[i];
  }
  double total = 0;
  for (long i = 0; i < N; i++) total += u[i] * u[i] + v[i] * v[i];
  printf("%f\n", total);
}
