// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void orthogonalise(long n, long m, double q[restrict n][m], double r[restrict m][m]) {
  for (long k = 0; k < m; k++) {
    double norm = 0;
    for (long i = 0; i < n; i++) norm += q[i][k] * q[i][k];
    r[k][k] = sqrt(norm);
    for (long i = 0; i < n; i++) q[i][k] /= r[k][k];
    for (long j = k + 1; j < m; j++) {
      double s = 0;
      for (long i = 0; i < n; i++) s += q[i][k] * q[i][j];
      r[k][j] = s;
      for (long i = 0; i < n; i++) q[i][j] -= s * q[i][k];
    }
  }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 587 + extra, m = 493 + extra;
  double (*q)[m] = malloc(n * sizeof *q);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) q[i][j] = noise(i * m + j);
  for (long i = 0; i < m; i++) q[i][i] += 5.0;
  double (*r)[m] = calloc(m, sizeof *r);
  orthogonalise(n, m, q, r);
  double total = 0;
  for (long i = 0; i < m; i++)
    for (long j = 0; j < m; j++) total += r[i][j];
  printf("%f\n%f\n", total / (m * m), r[11][17]);
}
