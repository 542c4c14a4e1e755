// flags: -O3 -march=native
#include <stdint.h>
#include <stdio.h>

enum { LENGTH = 11000 };

static void letters(uint8_t *text, uint32_t seed) {
  for (long i = 0; i < LENGTH; i++) text[i] = (seed = seed * 1664525u + 1013904223u) >> 30;
}

static int min(int a, int b) { return a < b ? a : b; }

static void next_row(int *restrict row, const int *restrict above, const uint8_t *restrict b, uint8_t letter) {
  for (long j = 0; j < LENGTH; j++) row[j + 1] = min(min(above[j + 1], row[j]) + 1, above[j] + (letter != b[j]));
}

int main(void) {
  static uint8_t a[LENGTH], b[LENGTH];
  static int rows[2][LENGTH + 1];
  letters(a, 1);
  letters(b, 2);
  for (int j = 0; j <= LENGTH; j++) rows[0][j] = j;
  for (int i = 0; i < LENGTH; i++) {
    rows[~i & 1][0] = i + 1;
    next_row(rows[~i & 1], rows[i & 1], b, a[i]);
  }
  printf("%d\n", rows[LENGTH & 1][LENGTH]);
}
