// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 100000 };
static int parents[N];

static int find(int at) {
  while (parents[at] != at) at = parents[at] = parents[parents[at]];
  return at;
}

int main(void) {
  uint64_t state = 1;
  long joined = 0;
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < N; i++) parents[i] = i;
    for (int i = 0; i < N; i++) {
      state = state * 6364136223846793005u + 1442695040888963407u;
      int a = find((state >> 40) % N), b = find((state >> 16 & 16777215) % N);
      if (a != b) parents[a > b ? a : b] = a < b ? a : b, joined++;
    }
  }
  printf("%ld\n", joined);
}
