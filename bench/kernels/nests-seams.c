// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

enum { H = 363, W = 641, ROUNDS = 1501 };

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void accumulate(long h, long w, long rounds, int energy[restrict h][w], int cost[restrict h][w]) {
  for (long r = 0; r < rounds; r++) {
    for (long x = 0; x < w; x++) cost[0][x] = cost[h - 1][x] / 2;
    for (long y = 1; y < h; y++)
      for (long x = 0; x < w; x++) {
        int best = cost[y - 1][x];
        if (x > 0 && cost[y - 1][x - 1] < best) best = cost[y - 1][x - 1];
        if (x < w - 1 && cost[y - 1][x + 1] < best) best = cost[y - 1][x + 1];
        cost[y][x] = best + energy[y][x];
      }
  }
}

int main(void) {
  int (*energy)[W] = malloc(H * sizeof *energy);
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) energy[i][j] = (int)(noise(i * W + j) * 256.0);
  int (*cost)[W] = calloc(H, sizeof *cost);
  accumulate(H, W, ROUNDS, energy, cost);
  long total = 0;
  for (long i = 0; i < H; i++)
    for (long j = 0; j < W; j++) total += cost[i][j];
  printf("%ld\n%d\n", total, cost[17][11]);
}
