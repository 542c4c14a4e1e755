// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { N = 91, M = 141, P = 133, Q = 127 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void contract(long n, long m, long p, long q, double t[restrict n][m][p], double u[restrict q][m],
                     double out[restrict n][q][p]) {
  for (long i = 0; i < n; i++)
    for (long r = 0; r < q; r++)
      for (long k = 0; k < p; k++)
        for (long j = 0; j < m; j++) out[i][r][k] += u[r][j] * t[i][j][k];
}

int main(void) {
  double (*t)[M][P] = malloc(N * sizeof *t);
  for (long i = 0; i < N; i++)
    for (long j = 0; j < M; j++)
      for (long k = 0; k < P; k++) t[i][j][k] = noise((i * M + j) * P + k);
  double (*u)[M] = malloc(Q * sizeof *u);
  for (long i = 0; i < Q; i++)
    for (long j = 0; j < M; j++) u[i][j] = noise(i * M + j + 1000) - 0.4;
  double (*out)[Q][P] = calloc(N, sizeof *out);
  contract(N, M, P, Q, t, u, out);
  double total = 0;
  for (long i = 0; i < N; i++)
    for (long j = 0; j < Q; j++)
      for (long k = 0; k < P; k++) total += out[i][j][k];
  printf("%f\n%f\n", total / (N * Q * P), out[17][11][5]);
}
