"""An installed Whisper in PyTorch, with gradients for our LoRA."""

import io
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from voice_game.hearing.scorers.whisper.lora import matrix, variables_in

_RANK, _LAYERS, _HEADS = 32, 6, 8


class TrainableWhisper:
    def __init__(self, folder: Path, start: dict[str, Any]) -> None:
        """`start` is an earlier LoRA, of the same rank or a lower one."""
        stored = variables_in(io.BytesIO((folder / "model.bin").read_bytes()))
        self._fixed = {
            name: torch.tensor(matrix(stored, name) if f"{name}_scale" in stored else values)
            for name, values in stored.items()
        }
        self.lora: dict[str, Any] = {}
        torch.manual_seed(len(start))
        for name, values in self._fixed.items():
            if name.startswith("encoder") and name.endswith("weight"):
                outputs, inputs = values.shape
                self.lora[f"{name}:up"] = torch.zeros(outputs, _RANK)
                self.lora[f"{name}:down"] = torch.randn(_RANK, inputs) / inputs**0.5
            elif name.startswith("encoder") and name.endswith(("bias", "gamma", "beta")):
                self.lora[f"{name}:more"] = torch.zeros_like(values)
        for name, values in start.items():
            self.lora[name][tuple(map(slice, values.shape))] = torch.tensor(values)
        for values in self.lora.values():
            values.requires_grad_()
        # Where the processor has bfloat16, it is quicker than float32 and gives the same losses.
        self._fixed |= {k: v.bfloat16() for k, v in self._fixed.items() if k.endswith("weight")}

    def encode(self, mels: Any) -> Any:
        rows = mels.transpose(1, 2)
        for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
            taps = functional.pad(rows, (0, 0, 1, 1)).unfold(1, 3, stride)
            rows = functional.gelu(self._linear(name, taps.flatten(2)))
        return self._layers("encoder", rows)

    def logits(self, encoded: Any, tokens: Any, wanted: Any) -> Any:
        """The logits of the token after each of `tokens` where `wanted` is true."""
        words = self._fixed["decoder/embeddings/weight"]
        return self._layers("decoder", words[tokens], encoded)[wanted] @ words.T

    def _layers(self, half: str, rows: Any, encoded: Any = None) -> Any:
        rows = rows + self._fixed[f"{half}/position_encodings/encodings"][: rows.shape[1]]
        for layer in (f"{half}/layer_{number}" for number in range(_LAYERS)):
            parts = self._opened(f"{layer}/self_attention", rows).chunk(3, -1)
            found = _attended(parts, causal=encoded is not None)
            rows = rows + self._linear(f"{layer}/self_attention/linear_1", found)
            if encoded is not None:
                heard = self._linear(f"{layer}/attention/linear_1", encoded).chunk(2, -1)
                found = _attended([self._opened(f"{layer}/attention", rows), *heard], causal=False)
                rows = rows + self._linear(f"{layer}/attention/linear_2", found)
            hidden = functional.gelu(self._opened(f"{layer}/ffn", rows))
            rows = rows + self._linear(f"{layer}/ffn/linear_1", hidden)
        return self._normed(half, rows)

    def _opened(self, block: str, rows: Any) -> Any:
        return self._linear(f"{block}/linear_0", self._normed(block, rows))

    def _normed(self, block: str, rows: Any) -> Any:
        gamma, beta = (self._vector(f"{block}/layer_norm/{each}") for each in ("gamma", "beta"))
        return functional.layer_norm(rows, gamma.shape, gamma, beta)

    def _linear(self, name: str, rows: Any) -> Any:
        found = functional.linear(rows, self._fixed[f"{name}/weight"], self._vector(f"{name}/bias"))
        if f"{name}/weight:up" not in self.lora:
            return found
        narrow = rows @ self.lora[f"{name}/weight:down"].T
        return found + narrow @ self.lora[f"{name}/weight:up"].T

    def _vector(self, name: str) -> Any:
        return self._fixed[name] + self.lora.get(f"{name}:more", 0)


def _attended(parts: Any, causal: bool) -> Any:
    heads = (part.float().unflatten(-1, (_HEADS, -1)).transpose(1, 2) for part in parts)
    with torch.autocast("cpu", enabled=False):  # Its gradient is slower in bfloat16.
        found = functional.scaled_dot_product_attention(*heads, is_causal=causal)
    return found.transpose(1, 2).flatten(2)
