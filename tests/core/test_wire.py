"""The channel's parsers take any bytes."""

import contextlib
import io

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.course.discovery import find_assignment
from grader.diagnosis.answers import digest
from grader.diagnosis.matching import Matcher
from grader.engine.cases import CaseSet
from grader.model.errors import UsageError
from grader.model.failures import WrongAnswer
from grader.model.text import printable
from grader.preparing import public_cases
from grader.sandbox.channel import Channel, read_log
from grader.values import wire
from grader.values.kind import show

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
ANY_ARRAY = arrays.arrays(
    st.sampled_from(["<f8", ">f8", "f4", "i8", "u1", "?"]),
    arrays.array_shapes(min_dims=0, min_side=0),
)
EXTENSIONS = st.builds(msgspec.msgpack.Ext, st.integers(0, 5), st.binary(max_size=24))
ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(-(2**63), 2**64 - 1) | st.text(max_size=3)
    | ANY_ARRAY,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner),
    max_leaves=6,
)  # fmt: skip


@seeded
@given(ANY_ARRAY)
def test_an_array_keeps_its_values_in_any_order(array):
    np.testing.assert_array_equal(wire.decode(wire.encode(array.T)), array.T)


@pytest.mark.parametrize("number", [0, -(2**63), 2**63, -(10**40), 10**300])
def test_an_integer_is_exact(number):
    assert wire.decode(wire.encode(number)) == number


@pytest.fixture(scope="module")
def case_set():
    return public_cases(find_assignment("project1"))


@seeded
@given(
    reply=st.binary(max_size=40)
    | EXTENSIONS.map(msgspec.msgpack.encode)
    | ANY_VALUE.map(wire.encode),
    data=st.data(),
)
def test_any_reply_is_an_answer_or_a_wrong_one(case_set, reply, data):
    assignment = find_assignment("project1")
    hook = assignment.hooks[data.draw(st.sampled_from(list(assignment.hooks)))]
    probes = case_set.probes[hook.name]
    with contextlib.suppress(wire.UnusableError, WrongAnswer):  # any other exception fails this
        show(wire.decode(reply))
        hook.conform(wire.decode(reply), wire.decode(probes.calls[0]))
    with np.errstate(all="ignore"):
        matcher = Matcher(hook, probes, [reply] * len(probes.calls))
        assert matcher.wrong and len(matcher.matches()) <= 1 and digest([reply])


@pytest.mark.parametrize(
    "reply",
    [
        b"\x91" * 100_000,
        b"\xdd\xff\xff\xff\xff",
        msgspec.msgpack.encode(msgspec.msgpack.Ext(1, b"\2" + b"\xff" * 8)),
    ],
    ids=["deep", "long", "huge array"],
)
def test_a_short_reply_cannot_ask_for_much(reply):
    with pytest.raises(wire.UnusableError):
        wire.decode(reply)


def test_a_long_message_is_refused_unread():
    with pytest.raises(ValueError, match="too long"):
        Channel(io.BytesIO(b"\xff" * 8), io.BytesIO()).receive(1000)


@seeded
@given(st.binary(max_size=40), st.binary())
def test_any_log_can_be_read(header, dump):
    step, output, _ = read_log(io.BytesIO(header.ljust(4096, b"x") + dump))
    assert step >= 0 and len(output) <= 2000


@seeded
@given(st.text(st.characters()))
def test_printable_text_has_no_controls(text):
    shown = printable(text).encode().decode()
    assert not any(ord(c) < 32 and c not in "\n\t" for c in shown)


def test_damaged_cases_are_refused(case_set):
    stored = bytearray(case_set.to_bytes())
    stored[len(stored) // 2] ^= 1
    with pytest.raises(UsageError, match="checksum"):
        CaseSet.from_bytes(bytes(stored), "here")
