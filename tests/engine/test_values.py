"""Each kind of value crosses the wire whole, and says where two values differ."""

import contextlib
import datetime
from collections import Counter, deque
from fractions import Fraction
from typing import Annotated, Any

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from msgspec.msgpack import Ext

from grader.authoring import Bools, Floats, Ints, WrongAnswer, expect_close, expect_equal
from grader.model.errors import AuthorError
from grader.values import wire
from grader.values.kind import Scope, declared, difference, fingerprint, kinds, literal, show

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
KEYS = st.integers() | st.text(max_size=3) | st.tuples(st.integers(), st.booleans())
ARRAYS = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "u1", "?", "c16", "U3"]),
    arrays.array_shapes(min_side=0, max_side=3),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.binary(max_size=3) | st.dates() | KEYS | ARRAYS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(KEYS, inner, max_size=3)
        | st.sets(KEYS, max_size=3)
    ),
    max_leaves=6,
)
TABLE = pd.DataFrame(
    {
        "n": [1, 2],
        "x": np.array([0.5, np.nan], "float32"),
        "name": ["a", None],
        "flag": [True, False],
        "grade": pd.Categorical(["b", "a"], ["b", "a"], ordered=True),
        "maybe": pd.array([1, None], "Int64"),
        "day": pd.to_datetime(["2027-01-01", None]),
        "zoned": pd.to_datetime(["2027-01-01", "2027-07-01"]).tz_localize("Europe/Paris"),
        "mixed": [1, "a"],
    },
    index=pd.Index(["p", "q"], name="key"),
)


def sent(value):
    return wire.decode(wire.encode(value))


@seeded
@given(VALUES)
def test_a_value_arrives_as_it_left(value):
    arrived = sent(value)
    assert type(arrived) is type(value)
    assert difference(arrived, value, None) is None
    assert fingerprint(arrived) == fingerprint(value)
    assert show(arrived) == show(value)


@seeded
@given(VALUES)
def test_a_literal_makes_the_value(value):
    if (text := literal(value)) is not None and "j" not in text:
        assert difference(eval(text, {"np": np}), value, None) is None


@seeded
@given(VALUES, VALUES)
def test_any_two_values_can_be_compared(actual, expected):
    for compare in expect_equal, expect_close:
        with contextlib.suppress(WrongAnswer), np.errstate(all="ignore"):  # nothing else is raised
            compare(actual, expected, "it")


@pytest.mark.parametrize("dtype", ["?", "f4", "i2", "u8", "c16", "M8[s]"])
def test_an_array_keeps_its_dtype(dtype):
    assert sent(np.ones((2, 3), dtype)).dtype == dtype


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.iloc[:0],
        TABLE[[]],
        TABLE[["n", "n"]],
        TABLE.groupby(["n", "flag"])[["x"]].agg(["sum", "max"]),
    ],
    ids=["dtypes", "no rows", "no columns", "twin columns", "levels"],
)
def test_a_table_arrives_as_it_left(table):
    pd.testing.assert_frame_equal(sent(table), table)
    expect_equal(sent(table), table, "it")
    assert show(table) and fingerprint(table)
    for _, column in table.items():
        pd.testing.assert_series_equal(sent(column), column)


def test_a_deep_tree_is_ordinary():
    tree, rows = "leaf", [1]
    for _ in range(40):
        tree, rows = {"left": tree, "threshold": 0.5}, [rows]
    assert sent([tree, rows]) == [tree, rows]


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (
            {"w": [np.ones(2), np.array([1, 5])]},
            {"w": [np.ones(2), np.ones(2)]},
            "At ['w'][1, 1] it is 5",
        ),
        ({"a": 1}, {"a": 1, "b": 2}, "It lacks the key 'b'"),
        (["a", "b"], ["a", "c"], "At [1] it is 'b' and should be 'c'"),
        (["a"], ["a", "c"], "It has 1 items and should have 2"),
        ({1, 2}, {1}, "It has 2, and should not"),
        ("x" * 50 + "a", "x" * 50 + "b", "At [50:] it is 'a'"),
        (None, 3, "It is None and should be"),
        ("3", 3, "It is text and should be"),
        (np.ones((2, 1)), np.ones(2), "It has shape (2, 1) and should have (2,)"),
        (10**30, 2 * 10**30, "and should be 2000"),
        (TABLE.assign(n=[1, 7]), TABLE, "At ['n'].loc['q'] it is 7 and should be 2"),
        (TABLE.drop(columns="x"), TABLE, "It lacks the column 'x'"),
        (TABLE[::-1], TABLE, "At .index[0] it is 'q'"),
        (TABLE["name"].fillna("z"), TABLE["name"], "At .loc['q'] it is text and should be None"),
    ],
)
def test_a_difference_is_located(actual, expected, words):
    for compare in expect_equal, expect_close:
        with pytest.raises(WrongAnswer) as wrong:
            compare(actual, expected, "it")
        assert words in wrong.value.message


def test_closeness_reaches_inside():
    expected = {"table": TABLE[["x", "name"]], "weights": ([1.0, 2.0], "a", 1e-20)}
    actual = {
        "table": TABLE[["x", "name"]].astype({"x": float}),
        "weights": [[1 + 1e-9, 2], "a", 1e-20],
    }
    expect_close(actual, expected, "it")
    with pytest.raises(WrongAnswer):
        expect_equal(actual, expected, "it")


@pytest.mark.parametrize(
    ("annotation", "answer", "conformed"),
    [
        (Floats, deque([Fraction(1, 2), np.float32(2)]), np.array([0.5, 2.0])),
        (Floats, pd.Series([1, 2]), np.array([1.0, 2.0])),
        (Ints, [True, 2.0], np.array([1, 2])),
        (Bools, [True, False], np.array([True, False])),
        (np.ndarray, pd.Index([3, 4], "int32"), np.array([3, 4], "int32")),
        (bool, np.True_, True),
        (list[int], np.arange(2), [0, 1]),
        (list[str], pd.Series(["a"]).unique(), ["a"]),
        (tuple[int, ...], range(2), (0, 1)),
        (dict[str, float], Counter("aa"), {"a": 2.0}),
        (set[str], {"a": 1}.keys(), {"a"}),
        (int | float | None, 2.5, 2.5),
        (float | None, None, None),
        (datetime.date, datetime.date(2027, 1, 2), datetime.date(2027, 1, 2)),
    ],
)
def test_an_answer_counts_by_its_value(annotation, answer, conformed):
    assert repr(declared(annotation).conform(sent(answer), "It", Scope({}))) == repr(conformed)


@pytest.mark.parametrize(
    ("annotation", "answer", "words"),
    [
        (Bools, np.array([1, 0]), "its dtype is int64"),
        (list[str], "abc", "it is text"),
        (dict[str, list[int]], {"a": [1.5]}, "It at ['a'] at [0] should be an integer"),
        (Annotated[list[int], "(3,)"], [1], "has shape (1,)"),
        (float | None, "a", "should be a float or None; it is text"),
        (bool, 0.7, "should be True or False"),
        (pd.DataFrame, pd.Series([1]), "it is a Series"),
        (Floats, [1, [2]], "not a regular array"),
    ],
)
def test_an_answer_of_another_type_is_wrong(annotation, answer, words):
    with pytest.raises(WrongAnswer) as wrong:
        declared(annotation).conform(sent(answer), "It", Scope({}))
    assert words in wrong.value.message


def test_an_unsupported_type_is_the_authors_error():
    with pytest.raises(AuthorError, match="Fraction is not supported"):
        declared(dict[str, Fraction])


def named(name, content):
    return Ext(5, msgspec.msgpack.encode([name, content]))


NAMES = st.sampled_from(sorted(kinds().keys() - {"Tensor"}))
FORGED = st.recursive(
    st.none()
    | st.integers(-3, 3)
    | st.sampled_from(["U", "O", "<f4", "numpy", "object", "category", "str", True])
    | st.binary(max_size=8).map(lambda data: Ext(0, data))
    | st.just(Ext(1, b"\1\1\0\0\0" + bytes(8))),
    lambda inner: (
        st.lists(inner, max_size=3) | st.builds(named, NAMES, st.lists(inner, max_size=3))
    ),
    max_leaves=12,
)
DECLARED = [
    Floats,
    Bools,
    np.ndarray,
    int,
    bool,
    str,
    Any,
    pd.Series,
    set[int],
    list[float | str],
    dict[str, int],
    tuple[int, str],
]


@settings(seeded, max_examples=400)
@given(FORGED.map(msgspec.msgpack.encode) | VALUES.map(wire.encode))
def test_any_reply_is_a_value_or_a_wrong_answer(reply):
    try:
        value = wire.decode(reply)
    except wire.UnusableError:
        return
    assert isinstance(show(value) + fingerprint(value), str)
    for annotation in DECLARED:
        with contextlib.suppress(WrongAnswer):  # nothing else is raised
            declared(annotation).conform(value, "It", Scope({}))


@pytest.mark.parametrize(
    "packed",
    [
        {1: 2},
        named(
            "Set", [False, [Ext(3, (n * (2**61 - 1)).to_bytes(16, "little")) for n in range(99)]]
        ),
        named("Array", ["<f4", [10**9, 0], Ext(0, b"")]),
        Ext(1, b"\2\xff\xff\xff\x0f\0\0\0\0"),
        named("Array", ["|O8", [1], Ext(0, bytes(8))]),
    ],
    ids=["a map", "one hash", "empty rows", "empty rows of floats", "pointers"],
)
def test_a_reply_that_would_harm_the_judge_is_refused(packed):
    with pytest.raises(wire.UnusableError):
        wire.decode(msgspec.msgpack.encode(packed))
