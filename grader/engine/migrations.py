"""Stored cases of earlier format versions, brought up to date."""

from typing import Any

import msgspec

from grader.values import wire


def from_version_1(fields: dict[str, Any]) -> None:
    """Version 1 kept a case's inputs as one value, and dicts as MessagePack's own maps."""
    for case in (case for each in fields["cases"].values() for case in each):
        inputs = msgspec.msgpack.decode(case["inputs"])
        case["inputs"] = {name: wire.encode(_value(each)) for name, each in inputs.items()}
        case["first_hook"], case["first_calls"] = case["opening_hook"], case["opening"]
    if fields.get("script"):
        script = msgspec.msgpack.decode(fields["script"])
        for case in (case for each in script["cases"].values() for case in each):
            case["inputs"], case["answers"] = map(_encoded_anew, (case["inputs"], case["answers"]))
            case["mistaken"] = {n: _encoded_anew(each) for n, each in case["mistaken"].items()}
        fields["script"] = msgspec.msgpack.encode(script)


def _encoded_anew(content: bytes) -> bytes:
    return wire.encode(_value(msgspec.msgpack.decode(content)))


def _value(packed: Any) -> Any:
    if isinstance(packed, dict):
        return {key: _value(item) for key, item in packed.items()}
    if isinstance(packed, list):
        return list(map(_value, packed))
    return wire.decode(msgspec.msgpack.encode(packed))
