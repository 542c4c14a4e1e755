// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { N = 67, STEPS = 601 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void diffuse(long n, long steps, double next[restrict n][n][n], double u[restrict n][n][n]) {
  for (long t = 0; t < steps; t++) {
    for (long i = 1; i < n - 1; i++)
      for (long j = 1; j < n - 1; j++)
        for (long k = 1; k < n - 1; k++) {
          double around =
              u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] + u[i][j][k - 1] + u[i][j][k + 1];
          next[i][j][k] = 0.4 * u[i][j][k] + 0.1 * around;
        }
    for (long i = 1; i < n - 1; i++)
      for (long j = 1; j < n - 1; j++)
        for (long k = 1; k < n - 1; k++) u[i][j][k] = next[i][j][k];
  }
}

int main(void) {
  double (*next)[N][N] = calloc(N, sizeof *next);
  double (*u)[N][N] = malloc(N * sizeof *u);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++)
      for (long k = 0; k < N; k++) u[i][j][k] = noise((i * N + j) * N + k + 1000);
  diffuse(N, STEPS, next, u);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++)
      for (long k = 0; k < N; k++) total += u[i][j][k];
  printf("%f\n%f\n", total / (N * N * N), u[17][11][5]);
}
