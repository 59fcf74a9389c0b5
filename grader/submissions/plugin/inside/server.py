"""The sandbox's main loop."""

import sys
from pathlib import Path

import msgspec

import grader.submissions.plugin.inside.warm_up  # noqa: F401
from grader.sandbox.calls import Stopwatch, call_hook
from grader.sandbox.channel import Channel, LogWriter
from grader.sandbox.console import Console
from grader.sandbox.protocol import PACKAGE, Batch, Problem, Replies, Reply
from grader.sandbox.unpacking import unpack
from grader.submissions.plugin.inside.plugin import load_plugin
from grader.submissions.plugin.protocol import Load

_encode = msgspec.msgpack.Encoder().encode
_decode_load = msgspec.msgpack.Decoder(Load).decode
_decode_batch = msgspec.msgpack.Decoder(Batch).decode


def serve(channel: Channel, log: LogWriter) -> None:
    request = _decode_load(channel.receive())
    root = Path.cwd() / PACKAGE
    if not unpack(request.files, root, channel):
        return
    sys.argv = [request.sources[0].path] if request.sources else [""]
    sys.dont_write_bytecode = True
    console = Console(log)
    console.install()

    plugin = load_plugin(request, root, console.begin)
    channel.send(_encode(plugin.loaded))

    while True:
        batch = _decode_batch(channel.receive())
        name, most = batch.hook, request.answer_bytes
        function, parameters = plugin.hooks[name], request.hooks[name].parameters
        replies, room, stopwatch = [], most, Stopwatch()
        for step, call in enumerate(batch.calls):
            console.begin(step)
            answer = call_hook(name, function, parameters, call, most, plugin.undefined, stopwatch)
            output = console.output
            if isinstance(answer, Problem):
                replies.append(Reply(problem=answer, output=output))
                break
            replies.append(Reply(answer, None, output))
            room -= len(answer) + len(output)
            if room < 0:
                break
        channel.send(_encode(Replies(replies, stopwatch.seconds)))
