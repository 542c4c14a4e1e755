// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void decode(long steps, long n, int change[restrict n][n], int emit[restrict steps][n],
                   int cost[restrict steps][n]) {
  for (long t = 1; t < steps; t++)
    for (long s = 0; s < n; s++) {
      int best = 1000000000;
      for (long p = 0; p < n; p++) {
        int through = cost[t - 1][p] + change[p][s];
        best = through < best ? through : best;
      }
      cost[t][s] = best + emit[t][s];
    }
}

int main(int argc, char **argv) {
  long extra = argc - 1, steps = 2503 + extra, n = 301 + extra;
  int (*change)[n] = malloc(n * sizeof *change);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) change[i][j] = (int)(noise(i * n + j) * 1000.0);
  int (*emit)[n] = malloc(steps * sizeof *emit);
  for (long i = 0; i < steps; i++)
    for (long j = 0; j < n; j++) emit[i][j] = (int)(noise(i * n + j + 1000) * 100.0);
  int (*cost)[n] = calloc(steps, sizeof *cost);
  decode(steps, n, change, emit, cost);
  long total = 0;
  for (long i = 0; i < steps; i++)
    for (long j = 0; j < n; j++) total += cost[i][j];
  printf("%ld\n%d\n", total, cost[17][11]);
}
