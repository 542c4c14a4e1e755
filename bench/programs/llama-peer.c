// llama.cpp, as examples/llm/main.ndy is run.
//
//   llama-peer LIBRARIES MODEL speed THREADS FLASH STEPS TOKEN...   prints the tokens a second of the prompt and of generation
//   llama-peer LIBRARIES MODEL logits THREADS FLASH 0 TOKEN...      prints the logits that follow the prompt
//   llama-peer LIBRARIES MODEL cut TEXT                             prints the text's tokens
#include <ggml-backend.h>
#include <llama.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void quiet(enum ggml_log_level level, const char *text, void *unused) {}

static void decode(struct llama_context *context, llama_token *tokens, int count) {
  if (llama_decode(context, llama_batch_get_one(tokens, count)) != 0) exit(1);
  llama_synchronize(context);
}

int main(int count, char **words) {
  llama_log_set(quiet, NULL);
  ggml_backend_load_all_from_path(words[1]);
  struct llama_model *model = llama_model_load_from_file(words[2], llama_model_default_params());
  if (!model) return 1;
  const struct llama_vocab *vocabulary = llama_model_get_vocab(model);
  int size = llama_vocab_n_tokens(vocabulary), length = count - 7;
  static llama_token prompt[4096];
  if (!strcmp(words[3], "cut")) {
    length = llama_tokenize(vocabulary, words[4], strlen(words[4]), prompt, 4096, true, false);
    for (int at = 0; at < length; at++) printf(at ? ",%d" : "%d", prompt[at]);
    return 0;
  }

  int steps = atoi(words[6]);
  for (int at = 0; at < length; at++) prompt[at] = atoi(words[7 + at]);
  struct llama_context_params settings = llama_context_default_params();
  settings.n_ctx = length + steps;
  settings.n_threads = settings.n_threads_batch = atoi(words[4]);
  settings.flash_attn_type = atoi(words[5]) ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
  struct llama_context *context = llama_init_from_model(model, settings);
  // As its own benchmark does, it warms up with the whole prompt.
  decode(context, prompt, length);
  if (!strcmp(words[3], "logits")) {
    for (int token = 0; token < size; token++) printf("%.9g\n", llama_get_logits_ith(context, -1)[token]);
    return 0;
  }
  llama_memory_clear(llama_get_memory(context), true);

  int64_t start = llama_time_us();
  decode(context, prompt, length);
  int64_t middle = llama_time_us();
  for (int step = 1; step < steps; step++) {
    const float *logits = llama_get_logits_ith(context, -1);
    llama_token best = 0;
    float top = logits[0];
    for (int token = 1; token < size; token++) if (logits[token] > top) top = logits[best = token];
    decode(context, &best, 1);
  }
  printf("%f %f\n", 1e6 * length / (middle - start), 1e6 * (steps - 1) / (llama_time_us() - middle));
}
