// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void solve(long n, long m, double u[restrict n][n], double x[restrict n][m]) {
  for (long c = 0; c < m; c++)
    for (long i = n - 1; i >= 0; i--) {
      double s = x[i][c];
      for (long k = i + 1; k < n; k++) s -= u[i][k] * x[k][c];
      x[i][c] = s / u[i][i];
    }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 751 + extra, m = 603 + extra;
  double (*u)[n] = malloc(n * sizeof *u);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) u[i][j] = noise(i * n + j);
  for (long i = 0; i < n; i++) u[i][i] += 30.0;
  double (*x)[m] = malloc(n * sizeof *x);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) x[i][j] = noise(i * m + j + 1000) * 100.0;
  solve(n, m, u, x);
  double total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) total += x[i][j];
  printf("%f\n%f\n", total / (n * m), x[17][11]);
}
