// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdio.h>

enum { BODIES = 8, STEPS = 1500000 };
typedef struct { double x, y, z; } Vector;
typedef struct { Vector position, velocity; double mass; } Body;

static Vector along(Vector a, double scale, Vector b) { return (Vector){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z}; }
static double squared(Vector a) { return a.x * a.x + a.y * a.y + a.z * a.z; }

static void advance(Body *bodies, double dt) {
  for (long i = 0; i < BODIES; i++)
    for (long j = i + 1; j < BODIES; j++) {
      Vector gap = along(bodies[j].position, -1.0, bodies[i].position);
      double softened = squared(gap) + 4.0, pull = dt / (softened * sqrt(softened));
      bodies[i].velocity = along(bodies[i].velocity, pull * bodies[j].mass, gap);
      bodies[j].velocity = along(bodies[j].velocity, -pull * bodies[i].mass, gap);
    }
  for (long i = 0; i < BODIES; i++) bodies[i].position = along(bodies[i].position, dt, bodies[i].velocity);
}

int main(void) {
  Body bodies[BODIES];
  for (long i = 0; i < BODIES; i++) bodies[i] = (Body){{i, i % 3, i % 2}, {0, 0.1 * i - 0.35, 0}, 1 + 0.1 * i};
  for (long round = 0; round < STEPS; round++) advance(bodies, 0.00001);
  double energy = 0;
  for (long i = 0; i < BODIES; i++) energy += 0.5 * bodies[i].mass * squared(bodies[i].velocity);
  printf("%.4f\n", energy);
}
