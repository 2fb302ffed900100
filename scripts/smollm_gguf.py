"""Download a SmolLM2 model and write it as GGUF: smollm_gguf.py REPOSITORY FILE.

llama.cpp's own converter needs PyTorch. This one needs gguf, huggingface_hub, ml_dtypes and
safetensors.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 - teaches NumPy bfloat16
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open


def convert(folder: Path, target: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kind = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types([kind.CONTROL if n in special else kind.NORMAL for n in range(len(ids))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(folder / "model.safetensors", "np") as weights:
        for key in weights.keys():  # noqa: SIM118 - it is not iterable
            tensor = weights.get_tensor(key).astype(np.float32)
            if count := heads.get(key.split(".")[-2]):
                # llama.cpp interleaves the two halves that rotary embedding pairs up.
                halves = tensor.reshape(count, 2, -1, tensor.shape[1])
                tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
            name = names.get_name(key, try_suffixes=(".weight",))
            writer.add_tensor(name, tensor if tensor.ndim == 1 else tensor.astype(np.float16))


if __name__ == "__main__":
    repository, file = sys.argv[1:]
    convert(Path(snapshot_download(repository, allow_patterns=["*.json", "*.safetensors"])), file)
