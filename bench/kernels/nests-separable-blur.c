// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { H = 483, W = 641, TAPS = 13, PASSES = 81 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void blur(long h, long w, long taps, long passes, float weight[restrict taps], float rows[restrict h][w],
                 float image[restrict h][w]) {
  long half = taps / 2;
  for (long p = 0; p < passes; p++) {
    for (long y = 0; y < h; y++)
      for (long x = half; x < w - half; x++) {
        float s = 0;
        for (long k = 0; k < taps; k++) s += weight[k] * image[y][x + k - half];
        rows[y][x] = s;
      }
    for (long y = half; y < h - half; y++)
      for (long x = half; x < w - half; x++) {
        float s = 0;
        for (long k = 0; k < taps; k++) s += weight[k] * rows[y + k - half][x];
        image[y][x] = s;
      }
  }
}

int main(void) {
  float *weight = malloc(TAPS * sizeof *weight);
  for (long i = 0; i < TAPS; i++) weight[i] = (float)((noise(i) + 9.5) / 130.0);
  float (*rows)[W] = calloc(H, sizeof *rows);
  float (*image)[W] = malloc(H * sizeof *image);
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) image[i][j] = (float)(noise(i * W + j + 2000));
  blur(H, W, TAPS, PASSES, weight, rows, image);
  double total = 0;
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) total += image[i][j];
  printf("%f\n%f\n", total / (H * W), image[17][11]);
}
