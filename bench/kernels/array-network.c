// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { BATCH = 64, WIDE = 128, NARROW = 32 };
static float first[NARROW][WIDE], second[WIDE][NARROW], bias[WIDE], x[BATCH][NARROW], input[BATCH][NARROW];

static void fill(float *to, long count, long start) {
  for (long i = 0; i < count; i++) to[i] = noise(start + i) - 0.5;
}

static void forward(float *restrict row, const float *restrict own) {
  float hidden[WIDE], scores[NARROW] = {0}, top = -1e30f, total = 0;
  memcpy(hidden, bias, sizeof bias);
  for (long k = 0; k < NARROW; k++)
    for (long j = 0; j < WIDE; j++) hidden[j] += row[k] * first[k][j];
  for (long k = 0; k < WIDE; k++)
    for (long j = 0; j < NARROW; j++) scores[j] += fmaxf(hidden[k], 0) * second[k][j];
  for (long j = 0; j < NARROW; j++) top = fmaxf(top, scores[j] *= 0.1f);
  for (long j = 0; j < NARROW; j++) total += scores[j] = expf(scores[j] - top);
  for (long j = 0; j < NARROW; j++) row[j] = own[j] + scores[j] / total;
}

int main(void) {
  fill((float *)first, NARROW * WIDE, 0), fill((float *)second, WIDE * NARROW, 5000), fill(bias, WIDE, 10000);
  fill((float *)x, BATCH * NARROW, 20000), memcpy(input, x, sizeof x);
  for (long t = 0; t < 10000; t++)
    for (long i = 0; i < BATCH; i++) forward(x[i], input[i]);
  double total = 0;
  for (long i = 0; i < BATCH; i++)
    for (long j = 0; j < NARROW; j++) total += x[i][j] * x[i][j];
  printf("%f\n", total);
}
