"""Makes a llama model with random weights, and runs it with NumPy.

usage: model.py OUT.gguf F32|F16|Q8_0|Q4_0 [name=value ...]

The names are those of SMALL. With `prompt=5,6,7`, it saves the logits that follow as OUT.gguf.npy, and prints the greedy
tokens of `steps` steps. `without` names a tensor to leave out.
"""
import sys

import gguf
import numpy as np

SMALL = dict(architecture="llama", layers=2, width=64, heads=4, groups=2, hidden=96, vocabulary=301, context=200,
             base=10000, shared=1, without="", prompt="", steps=0)
path, form, *changes = sys.argv[1:]
given = dict(change.split("=") for change in changes)
m = type("Model", (), {name: type(usual)(given.get(name, usual)) for name, usual in SMALL.items()})
size, random = m.width // m.heads, np.random.default_rng(7)

shapes = {"token_embd": (m.vocabulary, m.width), "output_norm": (m.width,)}
if not m.shared:
    shapes["output"] = (m.vocabulary, m.width)
for layer in range(m.layers):
    outputs = dict(attn_q=m.width, attn_k=m.groups * size, attn_v=m.groups * size, attn_output=m.width, ffn_gate=m.hidden, ffn_up=m.hidden)
    own = {name: (rows, m.width) for name, rows in outputs.items()}
    own.update(ffn_down=(m.width, m.hidden), attn_norm=(m.width,), ffn_norm=(m.width,))
    shapes.update({f"blk.{layer}.{name}": shape for name, shape in own.items()})

file = gguf.GGUFWriter(path, m.architecture)
for key, number in {"block_count": m.layers, "embedding_length": m.width, "feed_forward_length": m.hidden, "context_length": m.context,
                    "attention.head_count": m.heads, "attention.head_count_kv": m.groups}.items():
    file.add_uint32(f"{m.architecture}.{key}", number)
file.add_layer_norm_rms_eps(1e-5)
file.add_rope_freq_base(m.base)

pieces = "▁ t h e r a n d é th he the ▁t ▁the an and ▁a ▁and er ere here ▁▁".split()
pieces += [f"word{number}" for number in range(m.vocabulary - 259 - len(pieces))]
file.add_tokenizer_model("llama")
file.add_token_list(["<unk>", "<s>", "</s>"] + [f"<0x{byte:02X}>" for byte in range(256)] + pieces)
file.add_token_types([2, 3, 3] + [6] * 256 + [1] * len(pieces))
file.add_token_scores([-float(token) for token in range(m.vocabulary)])

weights = {}
for name, shape in shapes.items():
    noise = random.standard_normal(shape, np.float32)
    kind = gguf.GGMLQuantizationType[form if len(shape) == 2 else "F32"]
    stored = gguf.quants.quantize(noise / np.float32(shape[1] ** 0.5) if len(shape) == 2 else 1 + noise / 8, kind)
    if name != m.without:
        file.add_tensor(f"{name}.weight", stored, raw_dtype=kind)
    if m.prompt:
        weights[name] = gguf.quants.dequantize(stored, kind).astype(float)
for write in (file.write_header_to_file, file.write_kv_data_to_file, file.write_tensors_to_file, file.close):
    write()


def normalised(x, name):
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * weights[name]


def logits_after(tokens):
    count, x = len(tokens), weights["token_embd"][tokens]
    turn = np.exp(1j * np.outer(np.arange(count), float(m.base) ** (-np.arange(0, size, 2) / size)))[:, None]
    for layer in range(m.layers):
        times = lambda h, name: h @ weights[f"blk.{layer}.{name}"].T
        h = normalised(x, f"blk.{layer}.attn_norm")
        q, k, v = (times(h, f"attn_{name}").reshape(count, -1, size) for name in "qkv")
        q, k = ((each.view(complex) * turn).view(float) for each in (q, k))
        k, v = (each.repeat(m.heads // m.groups, 1) for each in (k, v))
        shares = np.tril(np.exp(np.einsum("ihd,jhd->hij", q, k) / size**0.5))
        x = x + times(np.einsum("hij,jhd->ihd", shares / shares.sum(-1, keepdims=True), v).reshape(count, -1), "attn_output")
        h = normalised(x, f"blk.{layer}.ffn_norm")
        gate = times(h, "ffn_gate")
        x = x + times(gate / (1 + np.exp(-gate)) * times(h, "ffn_up"), "ffn_down")
    return weights["token_embd" if m.shared else "output"] @ normalised(x[-1], "output_norm")


if m.prompt:
    tokens = [int(token) for token in m.prompt.split(",")]
    np.save(path + ".npy", logits_after(tokens))
    for _ in range(m.steps):
        tokens.append(int(logits_after(tokens).argmax()))
    print(*tokens[len(tokens) - m.steps:])
