// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void relax(long n, long m, long sweeps, double f[restrict n][m], double u[restrict n][m]) {
  for (long t = 0; t < sweeps; t++)
    for (long i = 1; i < n - 1; i++)
      for (long j = 1; j < m - 1; j++)
        u[i][j] = 0.25 * (f[i][j] + u[i - 1][j] + u[i + 1][j] + u[i][j + 1] + u[i][j - 1]);
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 403 + extra, m = 397 + extra, sweeps = 301 + extra;
  double (*f)[m] = malloc(n * sizeof *f);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) f[i][j] = noise(i * m + j) * 0.01;
  double (*u)[m] = malloc(n * sizeof *u);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) u[i][j] = noise(i * m + j + 1000);
  relax(n, m, sweeps, f, u);
  double total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) total += u[i][j];
  printf("%f\n%f\n", total / (n * m), u[17][11]);
}
