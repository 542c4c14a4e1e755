// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { N = 803 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void invert(long n, double a[restrict n][n]) {
  for (long k = 0; k < n; k++) {
    double scale = 1.0 / a[k][k];
    a[k][k] = 1.0;
    for (long j = 0; j < n; j++) a[k][j] *= scale;
    for (long i = 0; i < n; i++)
      if (i != k) {
        double factor = a[i][k];
        a[i][k] = 0.0;
        for (long j = 0; j < n; j++) a[i][j] -= factor * a[k][j];
      }
  }
}

int main(void) {
  double (*a)[N] = malloc(N * sizeof *a);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) a[i][j] = noise(i * N + j) * 0.001;
  for (long i = 0; i < N; i++) a[i][i] += 0.03;
  invert(N, a);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) total += a[i][j];
  printf("%f\n%f\n", total / (N * N), a[17][11]);
}
