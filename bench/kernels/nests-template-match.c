// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { H = 1081, W = 1443, P = 19 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void compare(long h, long w, long p, unsigned char image[restrict h][w], unsigned char patch[restrict p][p],
                    int cost[restrict h][w]) {
  for (long y = 0; y <= h - p; y++)
    for (long x = 0; x <= w - p; x++) {
      int s = 0;
      for (long i = 0; i < p; i++)
        for (long j = 0; j < p; j++) s += abs(image[y + i][x + j] - patch[i][j]);
      cost[y][x] = s;
    }
}

int main(void) {
  unsigned char (*image)[W] = malloc(H * sizeof *image);
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) image[i][j] = (unsigned char)(noise(i * W + j) * 256.0);
  unsigned char (*patch)[P] = malloc(P * sizeof *patch);
  for (long i = 0; i < P; i++)
    for (long j = 0; j < P; j++) patch[i][j] = (unsigned char)(noise(i * P + j + 1000) * 256.0);
  int (*cost)[W] = calloc(H, sizeof *cost);
  compare(H, W, P, image, patch, cost);
  long total = 0;
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) total += cost[i][j];
  printf("%ld\n%d\n", total, cost[17][11]);
}
