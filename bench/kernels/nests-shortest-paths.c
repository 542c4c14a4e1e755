// flags: -O3 -march=native -ffast-math -lm
#include <stdio.h>
#include <stdlib.h>

static double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

static void shortest_paths(long n, int d[restrict n][n]) {
  for (long k = 0; k < n; k++)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < n; j++) {
        int through = d[i][k] + d[k][j];
        d[i][j] = through < d[i][j] ? through : d[i][j];
      }
}

int main(int argc, char **argv) {
  long extra = argc - 1, n = 811 + extra;
  int (*d)[n] = malloc(n * sizeof *d);
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) d[i][j] = (int)(noise(i * n + j) * 9000.0 + 1.0);
  shortest_paths(n, d);
  long total = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) total += d[i][j];
  printf("%ld\n%d\n", total, d[17][11]);
}
