"""Download a SmolLM2 model and write it as GGUF: smollm_gguf.py REPOSITORY FILE.

llama.cpp's own converter needs PyTorch. This one needs gguf, huggingface_hub and safetensors.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gguf import MODEL_ARCH, BpeVocab, GGUFWriter, SpecialVocab, TensorNameMap, TokenType
from huggingface_hub import snapshot_download
from safetensors import deserialize

SETTINGS = {
    "num_hidden_layers": GGUFWriter.add_block_count,
    "max_position_embeddings": GGUFWriter.add_context_length,
    "hidden_size": GGUFWriter.add_embedding_length,
    "intermediate_size": GGUFWriter.add_feed_forward_length,
    "num_attention_heads": GGUFWriter.add_head_count,
    "num_key_value_heads": GGUFWriter.add_head_count_kv,
    "rope_theta": GGUFWriter.add_rope_freq_base,
    "rms_norm_eps": GGUFWriter.add_layer_norm_rms_eps,
    "head_size": GGUFWriter.add_rope_dimension_count,
}


def main(repository: str, file: str) -> None:
    model = Path(snapshot_download(repository, allow_patterns=["*.json", "*.safetensors"]))
    settings = json.loads((model / "config.json").read_bytes())
    settings["head_size"] = settings["hidden_size"] // settings["num_attention_heads"]
    output = GGUFWriter(file, "llama")
    for setting, record in SETTINGS.items():
        record(output, settings[setting])
    _record_vocabulary(output, model)
    renamed = TensorNameMap(MODEL_ARCH.LLAMA, settings["num_hidden_layers"])
    for layer, values in _layers(model / "model.safetensors"):
        is_rotary = layer.endswith(("q_proj", "k_proj"))
        rows = values[_paired_rows(len(values), settings["head_size"])] if is_rotary else values
        output.add_tensor(f"{renamed[layer]}.weight", rows.astype("f2" if rows.ndim > 1 else "f4"))
    output.write_header_to_file()
    output.write_kv_data_to_file()
    output.write_tensors_to_file()
    output.close()


def _record_vocabulary(output: GGUFWriter, model: Path) -> None:
    settings = json.loads((model / "tokenizer_config.json").read_bytes())
    controls = {added["content"] for added in settings["added_tokens_decoder"].values()}
    tokens = [token for token, _, _ in BpeVocab(model).bpe_tokens()]
    output.add_tokenizer_model("gpt2")
    output.add_tokenizer_pre("smollm")
    output.add_token_list(tokens)
    output.add_token_types([TokenType["CONTROL" if t in controls else "NORMAL"] for t in tokens])
    SpecialVocab(model, load_merges=True).add_to_gguf(output)


def _layers(file: Path) -> Iterator[tuple[str, np.ndarray]]:
    """The weights are bfloat16, which is the upper half of a float32."""
    for name, stored in sorted(deserialize(file.read_bytes())):
        bits = np.frombuffer(stored["data"], "<u2").astype("<u4") << 16
        yield name.removesuffix(".weight"), bits.view("<f4").reshape(stored["shape"])


def _paired_rows(count: int, head_size: int) -> list[int]:
    """Within a head, GGUF wants row n of the first half followed by row n of the second."""
    half = head_size // 2
    firsts = (row for row in range(count) if row % head_size < half)
    return [row for first in firsts for row in (first, first + half)]


if __name__ == "__main__":
    main(*sys.argv[1:])
