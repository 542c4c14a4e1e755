// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void rank_update(long n, long m, double a[restrict n][m], double b[restrict n][m], double c[restrict n][n]) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j <= i; j++) {
      c[i][j] *= 0.9;
      for (long k = 0; k < m; k++) c[i][j] += a[i][k] * b[j][k] + b[i][k] * a[j][k];
    }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 701 + extra, m = 613 + extra;
  double (*a)[m] = malloc(n * sizeof *a);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) a[i][j] = noise(i * m + j) - 0.5;
  double (*b)[m] = malloc(n * sizeof *b);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) b[i][j] = noise(i * m + j + 1000);
  double (*c)[n] = malloc(n * sizeof *c);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) c[i][j] = noise(i * n + j + 2000);
  rank_update(n, m, a, b, c);
  double total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) total += c[i][j];
  printf("%f\n%f\n", total / (n * n), c[17][11]);
}
