// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { N = 733, M = 691 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void multiply(long n, long m, double l[restrict n][n], double b[restrict n][m]) {
  for (long i = n - 1; i >= 0; i--)
    for (long j = 0; j < m; j++) {
      double s = 0;
      for (long k = 0; k <= i; k++) s += l[i][k] * b[k][j];
      b[i][j] = s;
    }
}

int main(void) {
  double (*l)[N] = malloc(N * sizeof *l);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < N; j++) l[i][j] = noise(i * N + j) - 0.4;
  double (*b)[M] = malloc(N * sizeof *b);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < M; j++) b[i][j] = noise(i * M + j + 1000);
  multiply(N, M, l, b);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < M; j++) total += b[i][j];
  printf("%f\n%f\n", total / (N * M), b[17][11]);
}
