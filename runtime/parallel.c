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
int omp_get_max_threads(void);

enum { SHARES = 64 };

// A run of pieces, in a cache line of its own.
typedef struct {
  _Alignas(64) _Atomic int64_t taken;
} Share;

typedef struct {
  Body body;
  void *context;
  int64_t pieces, share_count;
  bool even;
  bool passes_panics;
  _Atomic bool has_panicked;
  String panic;
  Share *shares;
} Job;

// Each thread starts on its own share, so it walks through memory in order, and meets the same elements in loop after
// loop. Unless the pieces are even, it then helps with the other shares.
static void take_pieces(void *argument) {
  Job *job = argument;
  nadya_guard_stack();
  int64_t thread = omp_get_thread_num(), threads = omp_get_num_threads();
  if (job->even) {
    int64_t end = job->pieces * (thread + 1) / threads;
    for (int64_t piece = job->pieces * thread / threads; piece < end; piece++) job->body(job->context, piece);
    return;
  }
  for (int64_t turn = 0; turn < job->share_count; turn++) {
    int64_t share = (thread + turn) % job->share_count;
    int64_t first = job->pieces * share / job->share_count, end = job->pieces * (share + 1) / job->share_count;
    for (int64_t piece; !job->has_panicked && (piece = first + job->shares[share].taken++) < end;) job->body(job->context, piece);
  }
}

static void work(void *argument) {
  Job *job = argument;
  String panic;
  if (!job->passes_panics) return take_pieces(job);
  if (nadya_attempt(take_pieces, job, &panic)) return;
  if (atomic_exchange(&job->has_panicked, true)) free(panic.data);
  else job->panic = panic;
}
#endif

void nadya_parallel(Body body, void *context, int64_t pieces, int64_t even) {
#ifdef NADYA_THREADS
  // A loop inside another runs on the thread that meets it.
  if (pieces > 1 && !omp_in_parallel() && omp_get_max_threads() > 1) {
    Share shares[SHARES];
    Job job = {.body = body, .context = context, .pieces = pieces, .even = even, .shares = shares};
    job.passes_panics = nadya_is_attempting();
    job.share_count = omp_get_max_threads() < SHARES ? omp_get_max_threads() : SHARES;
    for (int64_t share = 0; share < job.share_count; share++) atomic_init(&shares[share].taken, 0);
    GOMP_parallel(work, &job, 0, 0);
    if (job.has_panicked) nadya_panic_again(&job.panic);
    return;
  }
#endif
  (void)even;
  for (int64_t piece = 0; piece < pieces; piece++) body(context, piece);
}
