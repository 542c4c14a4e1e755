// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 9000 };
static int a[N], b[N], row[N + 1];
static inline int max(int x, int y) { return x > y ? x : y; }

int main(void) {
  int best = 0;
  for (long i = 0; i < N; i++) a[i] = 4 * noise(i), b[i] = 4 * noise(i + 12345);
  for (long i = 0; i < N; i++) {
    int diagonal = 0, left = 0;
    for (long j = 0; j < N; j++) {
      int up = row[j + 1];
      row[j + 1] = left = max(max(0, diagonal + (a[i] == b[j] ? 3 : -2)), max(up, left) - 2);
      diagonal = up, best = max(best, left);
    }
  }
  printf("%d\n", best);
}
