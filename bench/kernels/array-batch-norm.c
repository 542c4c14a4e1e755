// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { ROWS = 2048, FEATURES = 256 };

static void batch_norm(float (*restrict x)[FEATURES], const float *restrict gamma) {
  float mean[FEATURES] = {0}, scale[FEATURES] = {0};
  for (long i = 0; i < ROWS; i++)
    for (long j = 0; j < FEATURES; j++) mean[j] += x[i][j];
  for (long j = 0; j < FEATURES; j++) mean[j] /= ROWS;
  for (long i = 0; i < ROWS; i++)
    for (long j = 0; j < FEATURES; j++) scale[j] += (x[i][j] - mean[j]) * (x[i][j] - mean[j]);
  for (long j = 0; j < FEATURES; j++) scale[j] = gamma[j] / sqrtf(scale[j] / ROWS + 1e-5f);
  for (long i = 0; i < ROWS; i++)
    for (long j = 0; j < FEATURES; j++) x[i][j] = fmaxf((x[i][j] - mean[j]) * scale[j], -1);
}

int main(void) {
  float (*x)[FEATURES] = aligned_alloc(64, ROWS * sizeof *x), gamma[FEATURES];
  for (long i = 0; i < ROWS * FEATURES; i++) x[i / FEATURES][i % FEATURES] = noise(i);
  for (long j = 0; j < FEATURES; j++) gamma[j] = 0.5 + noise(j + 77);
  for (long t = 0; t < 800; t++) batch_norm(x, gamma);
  double total = 0;
  for (long i = 0; i < ROWS; i++)
    for (long j = 0; j < FEATURES; j++) total += x[i][j] * x[i][j];
  printf("%f\n", total);
}
