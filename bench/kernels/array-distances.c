// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { POINTS = 1000, DEPTH = 16 };
static double a[POINTS][DEPTH], b[POINTS][DEPTH];

int main(void) {
  for (long i = 0; i < POINTS; i++)
    for (long k = 0; k < DEPTH; k++) a[i][k] = noise(i * DEPTH + k), b[i][k] = noise(i * DEPTH + k + 20001);
  double total = 0;
  for (long t = 0; t < 60; t++)
    for (long i = 0; i < POINTS; i++) {
      double least = 1e300;
      for (long j = 0; j < POINTS; j++) {
        double squares = 0;
        for (long k = 0; k < DEPTH; k++) squares += (a[i][k] - b[j][k]) * (a[i][k] - b[j][k]);
        least = fmin(least, sqrt(squares));
      }
      total += least;
      for (long k = 0; k < DEPTH; k++) a[i][k] *= 0.99;
    }
  printf("%f\n", total);
}
