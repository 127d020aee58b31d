"""A real `llama-server` on loopback, serving a very small instruction-tuned model."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import platformdirs

from folkmoot.core.files import whole_file
from tests.needs import missing, program

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
SPEC = "openai:smollm2"
_START_SECONDS = 120
# A bias towards closing lists and strings, because this model rambles and CPUs are slow.
_BREVITY = 4


@contextmanager
def llama_server(threads=1):
    """Yield the environment under which `--model` `SPEC` reaches the server."""
    command = [program("llama-server"), "--model", str(_model_file()), "--offline", "--no-webui"]
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command += ["--host", "127.0.0.1", "--port", str(port), "--threads", str(threads)]
    # Four slots of 4,096 tokens each: the smallest window that the prompts must fit.
    command += ["--parallel", "4", "--ctx-size", str(4 * 4096), "--poll", "0"]
    # In a CPU build, writing a token thus takes well under half the time.
    command += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    for token in _closing_tokens():
        command += ["--logit-bias", f"{token}+{_BREVITY}"]
    with tempfile.TemporaryFile() as log:
        # Idle threads that spin would starve the working ones on a busy machine.
        quiet = os.environ | {"OMP_WAIT_POLICY": "passive", "MKL_NUM_THREADS": "1"}
        process = subprocess.Popen(command, env=quiet, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_ready(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"llama-server did not start:\n{log.read().decode()}")
                time.sleep(0.1)
            yield {"OPENAI_BASE_URL": f"http://127.0.0.1:{port}/v1", "OPENAI_API_KEY": ""}
        finally:
            process.kill()
            process.wait()


def _is_ready(port):
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
    except OSError:
        return False


def _closing_tokens():
    """The tokens that end a JSON list, or a sentence together with its string."""
    from huggingface_hub import hf_hub_download

    tokenizer = Path(hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION))
    vocabulary = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    closing = re.compile(r'[."}Ġ]*\][,}]*|\."[,}]*')
    return [number for token, number in vocabulary.items() if closing.fullmatch(token)]


def _model_file():
    path = platformdirs.user_cache_path("folkmoot") / "tests" / f"smollm2-{REVISION[:8]}-q8.gguf"
    if not path.exists():
        from huggingface_hub import snapshot_download

        wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
        try:
            folder = snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=wanted)
        except OSError as error:
            missing(f"{REPOSITORY} cannot be downloaded: {error}")
        with whole_file(path) as scratch:
            _convert(Path(folder), scratch)
    return path


def _convert(folder, path):
    import gguf
    import safetensors

    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(path, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer, chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_width = config["hidden_size"] // config["num_attention_heads"]
    q8 = gguf.GGMLQuantizationType.Q8_0
    for name, tensor in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        # A bfloat16 is the upper half of a float32.
        bits = np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16
        weights = bits.view(np.float32).reshape(tensor["shape"])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring rows of a head, not row i with row i + half.
            halves = weights.reshape(-1, 2, head_width // 2, weights.shape[1])
            weights = halves.transpose(0, 2, 1, 3).reshape(weights.shape)
        target = names.get_name(name, try_suffixes=[".weight"])
        if weights.ndim == 1:
            writer.add_tensor(target, weights)
        else:
            writer.add_tensor(target, gguf.quantize(weights, q8), raw_dtype=q8)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe_network(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _describe_tokenizer(writer, config, tokenizer, chat_template):
    from gguf import TokenType

    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [TokenType.CONTROL if t in special else TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)
