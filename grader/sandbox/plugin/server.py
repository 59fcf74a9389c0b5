"""The sandbox's main loop."""

import os
import random
import sys
import time
from pathlib import Path

import msgspec
import numpy as np
import numpy.random

import grader.arrays  # noqa: F401 - plugins may import it, and cannot read it later
from grader.sandbox.channel import Channel, LogWriter
from grader.sandbox.plugin.calls import call_hook
from grader.sandbox.plugin.console import Console
from grader.sandbox.plugin.loader import Loader
from grader.sandbox.plugin.protocol import PACKAGE, Batch, Load, Problem, Replies, Reply
from grader.sandbox.plugin.registry import register

_encode = msgspec.msgpack.Encoder().encode
_decode_load = msgspec.msgpack.Decoder(Load).decode
_decode_batch = msgspec.msgpack.Decoder(Batch).decode


def _unpack(files: dict[str, bytes], root: Path) -> None:
    root.mkdir()
    os.chdir(root)
    for name, content in files.items():
        if "/" in name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def serve(channel: Channel, log: LogWriter) -> None:
    request = _decode_load(channel.receive())
    root = Path.cwd() / PACKAGE
    try:
        _unpack(request.files, root)
    except OSError as error:
        channel.send(_encode(error.errno))
        return
    sys.argv = [request.sources[0].path] if request.sources else [""]
    sys.dont_write_bytecode = True
    # A regrade must give the same score to a plugin that uses the global generators.
    random.seed(0)
    np.random.seed(0)
    console = Console(log)
    console.install()
    channel.send(_encode(0))  # until here, a failure cannot be the submission's code's
    channel.receive()

    loader = Loader(request, root, console.begin)
    loader.run()
    hooks, loaded = register(loader, request.hooks)
    channel.send(_encode(loaded))

    while True:
        batch = _decode_batch(channel.receive())
        function, parameters = hooks[batch.hook], request.hooks[batch.hook]
        replies, room, started = [], request.answer_bytes, time.perf_counter()
        for step, call in enumerate(batch.calls):
            console.begin(step)
            answer = call_hook(
                batch.hook, function, parameters, call, request.answer_bytes, loader.undefined
            )
            output = console.output
            if isinstance(answer, Problem):
                replies.append(Reply(problem=answer, output=output))
                break
            replies.append(Reply(answer, output=output))
            room -= len(answer) + len(output)
            if room < 0:
                break
        channel.send(_encode(Replies(replies, time.perf_counter() - started)))
