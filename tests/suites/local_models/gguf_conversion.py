"""Downloads a SmolLM2 checkpoint, and rewrites it as the GGUF file that llama.cpp loads.

    python gguf_conversion.py MODEL_NAME OUTPUT

llama.cpp's own converter is not in its conda package, and needs PyTorch.
"""

import json
import sys
import tempfile
from pathlib import Path

import gguf
import numpy
from huggingface_hub import hf_hub_download

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def tensors(path):
    """The bfloat16 tensors of a safetensors file, as float32."""
    data = numpy.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(bytes(data[8:start])).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16", entry
            first, last = entry["data_offsets"]
            halves = data[start + first : start + last].view("<u2").astype("<u4")
            yield name, (halves << 16).view("<f4").reshape(entry["shape"])


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring rows of a head, where Transformers rotates its halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def convert(folder, output):
    config = json.loads((folder / "config.json").read_text())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    _, tokens, kinds = zip(
        *_vocabulary(json.loads((folder / "tokenizer.json").read_text())), strict=True
    )
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in tensors(folder / "model.safetensors"):
        count = heads.get(name.split(".")[-2])
        arranged = interleaved(weights, count) if count else weights
        kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
        new_name = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(new_name, gguf.quantize(arranged, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _vocabulary(tokenizer):
    special = {each["id"] for each in tokenizer["added_tokens"]}
    return sorted(
        (number, text, int(gguf.TokenType.CONTROL if number in special else gguf.TokenType.NORMAL))
        for text, number in tokenizer["model"]["vocab"].items()
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as checkpoint:
        for file in FILES:
            hf_hub_download(sys.argv[1], file, local_dir=checkpoint)
        convert(Path(checkpoint), sys.argv[2])
