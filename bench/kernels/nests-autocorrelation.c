// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void correlate(long n, long lags, double x[restrict n], double r[restrict lags]) {
  for (long lag = 0; lag < lags; lag++) {
    double s = 0;
    for (long i = 0; i < n - lag; i++) s += x[i] * x[i + lag];
    r[lag] = s;
  }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 100003 + extra, lags = 3001 + extra;
  double *x = malloc(n * sizeof *x);
  for (long i = 0; i < n; i++) x[i] = noise(i) - 0.5;
  double *r = calloc(lags, sizeof *r);
  correlate(n, lags, x, r);
  double total = 0;
  for (long i = 0; i < lags; i++) total += r[i];
  printf("%f\n%f\n", total / lags, r[17]);
}
