"""Runs an ONNX model that draws noise, so that the same input always gives the same output.

onnxruntime seeds a model's noise once, as it loads, so a line would depend on all the lines before
it. Here each node that draws noise is rewritten to read it from an input. That touches a few
fields of onnx.proto, too little to make every family install the onnx package.
"""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

_GRAPH = 7  # Of a model.
_NODE, _GRAPH_INPUT = 1, 11  # Of a graph.
_INPUT, _OUTPUT, _OPERATION = 1, 2, 4  # Of a node.
_NAME, _TYPE, _FLOAT_TENSOR = 1, 2, b"\x0a\x02\x08\x01"  # Of a graph's input.
_NOISE = b"seeded_noise"
_NOISE_LENGTH = 262_147  # A prime, so that rows do not line up when a long line wraps round.


class SeededSession:
    """Has the `run` of an onnxruntime session."""

    def __init__(self, model: Path, options: Any) -> None:
        import onnxruntime

        rewritten = _with_noise_as_input(memoryview(model.read_bytes()))
        self._session = onnxruntime.InferenceSession(rewritten, options, ["CPUExecutionProvider"])
        self._session._model_bytes = None  # A second copy, kept only for changing providers.

    def run(self, outputs: list[str] | None, inputs: Mapping[str, Any]) -> Any:
        seed = zlib.crc32(b"".join(each.tobytes() for each in inputs.values() if each is not None))
        noise = np.random.default_rng(seed).standard_normal(_NOISE_LENGTH, np.float32)
        return self._session.run(outputs, {**inputs, _NOISE.decode(): noise})


def _with_noise_as_input(model: memoryview) -> bytes:
    parts: list[bytes | memoryview] = []
    for number, value, whole in _fields(model):
        parts.append(_field(_GRAPH, _rewritten_graph(value)) if number == _GRAPH else whole)
    return b"".join(parts)


def _rewritten_graph(graph: memoryview) -> bytes:
    noise = _field(_GRAPH_INPUT, _field(_NAME, _NOISE) + _field(_TYPE, _FLOAT_TENSOR))
    parts: list[bytes | memoryview] = []
    for number, value, whole in _fields(graph):
        node = {key: part for key, part, _ in _fields(value)} if number == _NODE else {}
        draws = bytes(node.get(_OPERATION, b"")) == b"RandomNormalLike"
        parts.append(_noise_like(bytes(node[_INPUT]), bytes(node[_OUTPUT])) if draws else whole)
    return b"".join([*parts, noise])


def _noise_like(like: bytes, output: bytes) -> bytes:
    """Nodes for `np.resize(noise, like.shape)`."""
    nodes: list[bytes] = []

    def add(operation: bytes, *inputs: bytes, name: bytes = b"") -> bytes:
        name = name or b"%b/seeded_%d" % (output, len(nodes))
        fields = [*(_field(_INPUT, each) for each in inputs), _field(_OUTPUT, name)]
        nodes.append(_field(_NODE, b"".join([*fields, _field(_OPERATION, operation)])))
        return name

    wanted, held = add(b"Size", like), add(b"Size", _NOISE)
    places = add(b"Range", add(b"Sub", held, held), wanted, add(b"Div", held, held))
    values = add(b"Gather", _NOISE, add(b"Mod", places, held))
    add(b"Reshape", values, add(b"Shape", like), name=output)
    return b"".join(nodes)


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """Each field's number, its value and the whole of it. These messages hold no fixed widths."""
    at = 0
    while (start := at) < len(message):
        key, at = _read_varint(message, at)
        size, at = _read_varint(message, at)
        end = at + size if key & 7 else at
        yield key >> 3, message[at:end], message[start:end]
        at = end


def _read_varint(data: memoryview, at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] & 0x80:
        value, shift, at = value | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1


def _field(number: int, value: bytes) -> bytes:
    head, size = bytearray([number << 3 | 2]), len(value)
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*head, size]) + value
