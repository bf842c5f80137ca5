"""Runs an ONNX model that draws noise, so that the same input always gives the same output.

onnxruntime seeds a model's noise once, as it loads, so a line would depend on all the lines before
it. Here each node that draws noise is rewritten to read it from an input.
"""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

_NOISE = "seeded_noise"
_NOISE_LENGTH = 262_147  # It is prime, so rows do not line up when a long line wraps round.


class SeededSession:
    """It has the `run` of an onnxruntime session."""

    def __init__(self, model: Path, options: Any) -> None:
        import onnxruntime

        rewritten = _with_noise_as_input(model) if needs_seeding(model) else _seeded_copy(model)
        self._session = onnxruntime.InferenceSession(rewritten, options, ["CPUExecutionProvider"])
        self._session._model_bytes = None  # This copy serves only to change providers.

    def run(self, outputs: list[str] | None, inputs: Mapping[str, Any]) -> Any:
        seed = zlib.crc32(b"".join(each.tobytes() for each in inputs.values() if each is not None))
        noise = np.random.default_rng(seed).standard_normal(_NOISE_LENGTH, np.float32)
        return self._session.run(outputs, {**inputs, _NOISE: noise})


def needs_seeding(model: Path) -> bool:
    copy = _seeded_copy(model)
    return not copy.exists() or copy.stat().st_mtime < model.stat().st_mtime


def save_seeded_copy(model: Path) -> None:
    """Rewriting the model as it loads would cost the voice's worker 50 MB for the whole evening."""
    unfinished = model.with_name(".seeded.partial")
    try:
        unfinished.write_bytes(_with_noise_as_input(model))
        unfinished.replace(_seeded_copy(model))
    finally:
        unfinished.unlink(missing_ok=True)


def _seeded_copy(model: Path) -> Path:
    return model.with_suffix(".seeded")


def _with_noise_as_input(path: Path) -> bytes:
    import onnx

    model = onnx.load(path)
    nodes = [
        each
        for node in model.graph.node
        for each in (_noise_like(node) if node.op_type == "RandomNormalLike" else [node])
    ]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    noise = onnx.helper.make_tensor_value_info(_NOISE, onnx.TensorProto.FLOAT, None)
    model.graph.input.append(noise)
    return bytes(model.SerializeToString())


def _noise_like(drawing: Any) -> list[Any]:
    """Nodes that give `np.resize(noise, shape)` in place of a node that draws that shape."""
    from onnx.helper import make_node

    (like,), (output,), nodes = drawing.input, drawing.output, list[Any]()

    def add(operation: str, *inputs: str, name: str = "") -> str:
        name = name or f"{output}/seeded_{len(nodes)}"
        nodes.append(make_node(operation, inputs, [name]))
        return name

    wanted, held = add("Size", like), add("Size", _NOISE)
    places = add("Range", add("Sub", held, held), wanted, add("Div", held, held))
    values = add("Gather", _NOISE, add("Mod", places, held))
    add("Reshape", values, add("Shape", like), name=output)
    return nodes
