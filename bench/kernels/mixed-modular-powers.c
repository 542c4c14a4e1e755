// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t power(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2) result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}

int main(void) {
  int count = 0;
  for (uint64_t n = 1000000001; n < 1002000000; n += 2) count += power(2, n - 1, n) == 1;
  printf("%d\n", count);
}
