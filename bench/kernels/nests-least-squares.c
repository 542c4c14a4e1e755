// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { N = 603, M = 417, STEPS = 501 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void descend(long n, long m, long steps, double a[restrict n][m], double b[restrict n], double r[restrict n],
                    double x[restrict m]) {
  for (long t = 0; t < steps; t++) {
    for (long i = 0; i < n; i++) {
      double s = b[i];
      for (long j = 0; j < m; j++) s -= a[i][j] * x[j];
      r[i] = s;
    }
    for (long j = 0; j < m; j++) {
      double g = 0;
      for (long i = 0; i < n; i++) g += a[i][j] * r[i];
      x[j] += 0.001 * g;
    }
  }
}

int main(void) {
  double (*a)[M] = malloc(N * sizeof *a);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < M; j++) a[i][j] = noise(i * M + j) - 0.5;
  double *b = malloc(N * sizeof *b);
  for (long i = 0; i < N; i++) b[i] = noise(i + 1000);
  double *r = calloc(N, sizeof *r);
  double *x = calloc(M, sizeof *x);
  descend(N, M, STEPS, a, b, r, x);
  double total = 0;
  for (long i = 0; i < M; i++) total += x[i];
  printf("%f\n%f\n", total / M, x[17]);
}
