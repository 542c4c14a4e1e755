// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void propagate(long n, long m, long steps, double c[restrict n][m], double v[restrict n][m],
                      double u[restrict n][m]) {
  for (long t = 0; t < steps; t++) {
    for (long i = 2; i < n - 2; i++)
      for (long j = 2; j < m - 2; j++) {
        double near = u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1];
        double far = u[i - 2][j] + u[i + 2][j] + u[i][j - 2] + u[i][j + 2];
        v[i][j] += c[i][j] * (16.0 * near - far - 60.0 * u[i][j]);
      }
    for (long i = 2; i < n - 2; i++)
      for (long j = 2; j < m - 2; j++) u[i][j] += 0.05 * v[i][j];
  }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 301 + extra, m = 283 + extra, steps = 1501 + extra;
  double (*c)[m] = malloc(n * sizeof *c);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) c[i][j] = noise(i * m + j) * 0.1 + 0.1;
  double (*v)[m] = calloc(n, sizeof *v);
  double (*u)[m] = malloc(n * sizeof *u);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) u[i][j] = noise(i * m + j + 2000);
  propagate(n, m, steps, c, v, u);
  double total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) total += u[i][j];
  printf("%f\n%f\n", total / (n * m), u[17][11]);
}
