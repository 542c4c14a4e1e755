// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void conduct(long n, long m, long steps, double a[restrict n][m], double c[restrict n][m],
                    double u[restrict n][m]) {
  for (long t = 0; t < steps; t++)
    for (long j = 0; j < m; j++) {
      for (long i = 1; i < n - 1; i++) {
        double pivot = 1.0 + a[i][j] * (2.0 - c[i - 1][j]);
        c[i][j] = a[i][j] / pivot;
        u[i][j] = (u[i][j] + a[i][j] * u[i - 1][j]) / pivot;
      }
      for (long i = n - 2; i > 0; i--) u[i][j] += c[i][j] * u[i + 1][j];
    }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 311 + extra, m = 353 + extra, steps = 171 + extra;
  double (*a)[m] = malloc(n * sizeof *a);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) a[i][j] = noise(i * m + j) * 0.1;
  double (*c)[m] = calloc(n, sizeof *c);
  double (*u)[m] = malloc(n * sizeof *u);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) u[i][j] = noise(i * m + j + 2000);
  conduct(n, m, steps, a, c, u);
  double total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) total += u[i][j];
  printf("%f\n%f\n", total / (n * m), u[17][11]);
}
