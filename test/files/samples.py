"""Writes archives with the packages that people write them with."""
import gguf
import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

a = np.arange(6, dtype=np.float32).reshape(2, 3)
h = np.array([0.5, -2], np.float16)
save_file({"a": a, "h": h, "é": h.astype(ml_dtypes.bfloat16), "n": np.array([7], np.int64)}, "a.safetensors", {"k": 'v"\n'})
np.savez("stored.npz", a=np.asfortranarray(a), h=h.astype(">f2"), m=h > 0)
np.savez_compressed("deflated.npz", a=a, h=h)

writer = gguf.GGUFWriter("a.gguf", "test")
writer.add_int16("small", -3)
writer.add_float32("real", 0.25)
writer.add_array("words", ["x", "yz"])
writer.add_tensor("a", a)
writer.add_tensor("h", h)
blocks = gguf.quantize(np.ones((2, 32), np.float32), gguf.GGMLQuantizationType.Q8_0)
writer.add_tensor("q", blocks, raw_dtype=gguf.GGMLQuantizationType.Q8_0)
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()

open("a.csv", "w").write('Title\n\n"x";y\r\n1,5;-2e3\r\n 0,25 ; "4"\r\n')
