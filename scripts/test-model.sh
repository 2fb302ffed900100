#!/usr/bin/env bash
# Runs the tests marked real_model against SmolLM2: behind llama-server, and loaded in process.
#
#   SMOLLM_SIZE       135M, 360M (the default) or 1.7B
#   TEST_MODEL_CACHE  where the programs and the weights are kept; default .cache/test-model
#
# Arguments are passed on to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

size="${SMOLLM_SIZE:-360M}"
mkdir -p "${TEST_MODEL_CACHE:=.cache/test-model}"
cache="$(cd "$TEST_MODEL_CACHE" && pwd)"
tools="$cache/tools"
weights="$cache/SmolLM2-$size-Instruct-Q8_0.gguf"

if [[ ! -x "$tools/bin/python" ]]; then
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
      python=3.11 pip llama-cpp-python 'llama.cpp=*=cpu*'
  elif command -v llama-server >/dev/null && command -v llama-quantize >/dev/null; then
    python3 -m venv "$tools" # pip then compiles llama-cpp-python, which takes some minutes.
  else
    echo "This needs micromamba, or llama.cpp's llama-server and llama-quantize on the PATH." >&2
    exit 1
  fi
fi
export PATH="$tools/bin:$PATH"

if [[ pyproject.toml -nt "$tools/.installed" ]]; then
  python -m pip install --quiet --constraint constraints.txt --editable ".[local]" \
    pytest pytest-socket gguf huggingface_hub safetensors
  touch "$tools/.installed"
fi

if [[ ! -f "$weights" ]]; then
  python scripts/smollm_gguf.py "HuggingFaceTB/SmolLM2-$size-Instruct" "$weights.f16"
  llama-quantize "$weights.f16" "$weights.part" Q8_0 >"$cache/quantize.log" 2>&1
  mv "$weights.part" "$weights"
  rm "$weights.f16"
fi

TEST_MODEL_FILE="$weights" python -m pytest -m real_model --durations=0 tests/real_model "$@"
