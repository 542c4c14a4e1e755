// flags: -O3 -march=native -ffast-math
#include <stdio.h>
#include <string.h>

enum { POINTS = 4096, WIDTH = 64, CLUSTERS = 16, ROUNDS = 300 };
static _Alignas(64) float points[POINTS][WIDTH], centres[CLUSTERS][WIDTH];

static long nearest(const float *point) {
  long best = 0;
  float least = 1e30f;
  for (long c = 0; c < CLUSTERS; c++) {
    float distance = 0;
    for (long j = 0; j < WIDTH; j++) distance += (point[j] - centres[c][j]) * (point[j] - centres[c][j]);
    if (distance < least) least = distance, best = c;
  }
  return best;
}

int main(void) {
  for (long i = 0; i < POINTS; i++)
    for (long j = 0; j < WIDTH; j++) points[i][j] = (float)(i % CLUSTERS * (j + 3) % 23) + (float)((i * 31 + j * 17) % 101) / 101;
  memcpy(centres, points, sizeof centres);
  for (long round = 0; round < ROUNDS; round++) {
    _Alignas(64) float totals[CLUSTERS][WIDTH] = {0}, counts[CLUSTERS] = {0};
    for (long i = 0; i < POINTS; i++) {
      long label = nearest(points[i]);
      for (long j = 0; j < WIDTH; j++) totals[label][j] += points[i][j];
      counts[label] += 1;
    }
    for (long c = 0; c < CLUSTERS; c++)
      for (long j = 0; j < WIDTH; j++) centres[c][j] = totals[c][j] / counts[c];
  }
  double squares = 0;
  for (long c = 0; c < CLUSTERS; c++)
    for (long j = 0; j < WIDTH; j++) squares += centres[c][j] * centres[c][j];
  printf("%.4f\n", squares);
}
