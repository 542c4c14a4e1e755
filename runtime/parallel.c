// Runs the pieces of a parallel loop. With NADYA_THREADS they go to an OpenMP runtime, through the entry point that
// libgomp and libomp share, so no OpenMP header or compiler support is needed.
#include "runtime.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef void (*Body)(void *context, int64_t piece);

#ifdef NADYA_THREADS
void GOMP_parallel(void (*work)(void *), void *argument, unsigned threads, unsigned flags);
int omp_in_parallel(void);
int omp_get_thread_num(void);
int omp_get_num_threads(void);

typedef struct {
  Body body;
  void *context;
  int64_t pieces;
  bool even;
  bool passes_panics;
  _Atomic int64_t next;
  _Atomic bool has_panicked;
  String panic;
} Job;

// With fixed shares, a thread meets the same elements in loop after loop, and finds them in its own cache.
static void take_pieces(void *argument) {
  Job *job = argument;
  nadya_guard_stack();
  int64_t thread = omp_get_thread_num(), threads = omp_get_num_threads();
  if (job->even) {
    int64_t end = job->pieces * (thread + 1) / threads;
    for (int64_t piece = job->pieces * thread / threads; piece < end; piece++) job->body(job->context, piece);
  } else {
    for (int64_t piece; (piece = job->next++) < job->pieces;) job->body(job->context, piece);
  }
}

static void work(void *argument) {
  Job *job = argument;
  String panic;
  if (!job->passes_panics) return take_pieces(job);
  if (nadya_attempt(take_pieces, job, &panic)) return;
  job->next = job->pieces;
  if (atomic_exchange(&job->has_panicked, true)) free(panic.data);
  else job->panic = panic;
}
#endif

void nadya_parallel(Body body, void *context, int64_t pieces, int64_t even) {
#ifdef NADYA_THREADS
  // A loop inside another runs on the thread that meets it.
  if (pieces > 1 && !omp_in_parallel()) {
    Job job = {.body = body, .context = context, .pieces = pieces, .even = even, .passes_panics = nadya_is_attempting()};
    GOMP_parallel(work, &job, 0, 0);
    if (job.has_panicked) nadya_panic_again(&job.panic);
    return;
  }
#endif
  (void)even;
  for (int64_t piece = 0; piece < pieces; piece++) body(context, piece);
}
