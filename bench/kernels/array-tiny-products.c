// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  double m[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, total = 0;
  for (int step = 0; step < 20000000; step++) {
    double angle = 1e-5 * (step % 7), c = 1 - angle * angle / 2, s = angle - angle * angle * angle / 8;
    double r[3][3] = {{c, -s, 0}, {s * c, c * c, -s}, {s * s, c * s, c}}, next[3][3] = {{0}};
    for (int i = 0; i < 3; i++)
      for (int k = 0; k < 3; k++)
        for (int j = 0; j < 3; j++) next[i][j] += m[i][k] * r[k][j];
    memcpy(m, next, sizeof m);
  }
  for (int i = 0; i < 9; i++) total += fabs(m[i / 3][i % 3]);
  printf("%f\n", total);
}
