// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1203 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void cholesky(long n, double a[restrict n][n]) {
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < i; j++) {
      double s = a[i][j];
      for (long k = 0; k < j; k++) s -= a[i][k] * a[j][k];
      a[i][j] = s / a[j][j];
    }
    double d = a[i][i];
    for (long k = 0; k < i; k++) d -= a[i][k] * a[i][k];
    a[i][i] = sqrt(d);
  }
}

int main(void) {
  double (*a)[N] = malloc(N * sizeof *a);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) a[i][j] = noise(i * N + j);
  for (long i = 0; i < N; i++) a[i][i] += 900.0;
  cholesky(N, a);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) total += a[i][j];
  printf("%f\n%f\n", total / (N * N), a[17][11]);
}
