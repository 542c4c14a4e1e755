// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void pack(long n, long room, int weight[restrict n], int worth[restrict n], int best[restrict room]) {
  for (long i = 0; i < n; i++) {
    long w = weight[i];
    for (long c = room - 1; c >= w; c--) {
      int with = best[c - w] + worth[i];
      best[c] = with > best[c] ? with : best[c];
    }
  }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 9001 + extra, room = 50021 + extra;
  int *weight = malloc(n * sizeof *weight);
  for (long i = 0; i < n; i++) weight[i] = (int)(noise(i) * 300.0 + 1.0);
  int *worth = malloc(n * sizeof *worth);
  for (long i = 0; i < n; i++) worth[i] = (int)(noise(i + 1000) * 1000.0);
  int *best = calloc(room, sizeof *best);
  pack(n, room, weight, worth, best);
  long total = 0;
  for (long i = 0; i < room; i++) total += best[i];
  printf("%ld\n%d\n", total, best[17]);
}
