// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { N = 5000 };
static struct { float x, y, u, v; } balls[N];

int main(void) {
  for (long i = 0; i < N; i++) balls[i].x = noise(i), balls[i].y = noise(i + 9000), balls[i].u = noise(i + 18000);
  for (long t = 0; t < 20000; t++)
    for (long i = 0; i < N; i++) {
      balls[i].v -= 0.001f;
      balls[i].x += 0.001f * balls[i].u;
      balls[i].y += 0.001f * balls[i].v;
      if (balls[i].x < 0 || balls[i].x > 1) balls[i].u = -balls[i].u;
      if (balls[i].y < 0) balls[i].v = 0.9f * fabsf(balls[i].v);
    }
  double total = 0;
  for (long i = 0; i < N; i++) total += balls[i].u * balls[i].u + balls[i].y;
  printf("%f\n", total);
}
