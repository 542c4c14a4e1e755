// flags: -O3 -march=native
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DEPTH = 16 };

// A leaf is the null pointer.
typedef struct Node {
  struct Node *left;
  long key;
  struct Node *right;
} Node;

// Nodes come from large chunks, and go back to a list of free ones.
static Node *free_nodes, *fresh, *fresh_end;

static Node *new_node(void) {
  Node *node = free_nodes;
  if (node) return free_nodes = node->left, node;
  if (fresh == fresh_end) fresh_end = (fresh = malloc(4096 * sizeof *fresh)) + 4096;
  return fresh++;
}

static Node *build(long depth, long key) {
  if (depth == 0) return NULL;
  Node *node = new_node();
  node->left = build(depth - 1, 2 * key);
  node->key = key;
  node->right = build(depth - 1, 2 * key + 1);
  return node;
}

static long check(const Node *node) { return node ? check(node->left) + (node->key & 7) + check(node->right) : 1; }

static void release(Node *node) {
  if (!node) return;
  release(node->left);
  release(node->right);
  node->left = free_nodes;
  free_nodes = node;
}

int main(void) {
  Node *kept = build(MAX_DEPTH + 1, 1);
  long total = 0;
  for (long depth = 4; depth <= MAX_DEPTH; depth += 4) {
    long count = 1L << (MAX_DEPTH - depth + 5);
    for (long i = 0; i < count; i++) {
      Node *tree = build(depth, i);
      total += check(tree);
      release(tree);
    }
  }
  printf("%ld\n%ld\n", total, check(kept));
  release(kept);
}
