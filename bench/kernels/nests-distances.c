// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1301, M = 1103, D = 211 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void distances(long n, long m, long d, double p[restrict n][d], double q[restrict m][d],
                      double out[restrict n][m]) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      double s = 0;
      for (long k = 0; k < d; k++) {
        double gap = p[i][k] - q[j][k];
        s += gap * gap;
      }
      out[i][j] = sqrt(s);
    }
}

int main(void) {
  double (*p)[D] = malloc(N * sizeof *p);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < D; j++) p[i][j] = noise(i * D + j);
  double (*q)[D] = malloc(M * sizeof *q);
  for (long i = 0; i < M; i++)
    for (long j = 0; j < D; j++) q[i][j] = noise(i * D + j + 1000);
  double (*out)[M] = calloc(N, sizeof *out);
  distances(N, M, D, p, q, out);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < M; j++) total += out[i][j];
  printf("%f\n%f\n", total / (N * M), out[17][11]);
}
