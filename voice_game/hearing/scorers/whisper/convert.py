"""Turns OpenAI's published Whisper weights into an int8 CTranslate2 folder, without torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.worker.engine import require_library


def convert(source: Path, target: Path) -> None:
    """`source` holds model.safetensors, config.json and tokenizer.json."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    require_library("ctranslate2")
    try:
        config = json.loads((source / "config.json").read_bytes())
        tokenizer = (source / "tokenizer.json").read_bytes()
        spec = _specify(config, load_file(source / "model.safetensors"))
        spec.register_vocabulary(_tokens(json.loads(tokenizer), config["vocab_size"]))
        spec.validate()
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise GameError(Message("hearing.download_damaged", source=source)) from error
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    (target / "tokenizer.json").write_bytes(tokenizer)


def _tokens(tokenizer: dict[str, Any], size: int) -> list[str]:
    names = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    names |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    return [names[number] for number in range(size)]


def _specify(config: dict[str, Any], tensors: dict[str, Samples]) -> Any:
    from ctranslate2.specs import WhisperSpec

    def linear(part: Any, *names: str) -> None:
        weights = [tensors[f"{name}.weight"] for name in names]
        part.weight = np.concatenate(weights)
        # Keys have no bias, but share one matrix with parts that do.
        part.bias = np.concatenate(
            [
                tensors.get(f"{name}.bias", np.zeros(len(weight), np.float32))
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def attention(part: Any, name: str, *groups: str) -> None:
        norm(part.layer_norm, f"{name}_layer_norm")
        for matrix, group in zip(part.linear, groups, strict=True):
            linear(matrix, *(f"{name}.{projection}_proj" for projection in group.split()))

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    linear(spec.encoder.conv1, "model.encoder.conv1")
    linear(spec.encoder.conv2, "model.encoder.conv2")
    spec.decoder.embeddings.weight = tensors["model.decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    for half, prefix in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        half.position_encodings.encodings = tensors[f"{prefix}.embed_positions.weight"]
        norm(half.layer_norm, f"{prefix}.layer_norm")
        for number, layer in enumerate(half.layer):
            name = f"{prefix}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if half is spec.decoder:
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.config.lang_ids = []
    # Scoring goes through `align`, which insists on a head; its word timings are not used.
    spec.config.alignment_heads = [(config["decoder_layers"] - 1, 0)]
    return spec
