// flags: -O3 -march=native -ffast-math -lm
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline double noise(long k) { return (double)((k * k * 31 + k * 7919) % 65521) / 65521.0; }

enum { SIDE = 700, COUNT = SIDE * SIDE };
typedef struct { int cost, node; } Entry;
static Entry heap[COUNT];
static int weights[COUNT], costs[COUNT];
static long size;

static void add(Entry entry) {
  long at = size++;
  for (; at > 0 && heap[(at - 1) / 2].cost > entry.cost; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

static Entry take_least(void) {
  Entry least = heap[0], last = heap[--size];
  long at = 0;
  while (2 * at + 1 < size) {
    long child = 2 * at + 1;
    if (child + 1 < size && heap[child + 1].cost < heap[child].cost) child++;
    if (heap[child].cost >= last.cost) break;
    heap[at] = heap[child], at = child;
  }
  heap[at] = last;
  return least;
}

int main(void) {
  long total = 0;
  for (long i = 0; i < COUNT; i++) weights[i] = 1 + (int)(99 * noise(i));
  for (int start = 0; start < 4; start++) {
    for (long i = 0; i < COUNT; i++) costs[i] = 1000000000;
    costs[start * 1000] = 0, add((Entry){0, start * 1000});
    while (size > 0) {
      Entry entry = take_least();
      if (entry.cost > costs[entry.node]) continue;
      for (int way = 0; way < 4; way++) {
        int next = entry.node + (2 * (way % 2) - 1) * (way < 2 ? 1 : SIDE);
        if (next >= 0 && next < COUNT && entry.cost + weights[next] < costs[next])
          add((Entry){costs[next] = entry.cost + weights[next], next});
      }
    }
    for (long i = 0; i < COUNT; i++) total += costs[i];
  }
  printf("%ld\n", total);
}
