"""How a script's data sets are drawn."""

import pytest
from hypothesis import strategies

from grader.authoring import DataSet
from grader.model.errors import AuthorError
from grader.submissions.script.inputs import draw_inputs


def numbers(draw):
    n = draw.size(4, 9)
    draw.assume(n % 2 == 0)
    return {"x": draw.normal(n) * draw.choice(1, 2)}


def drawn(seed, strategy=numbers, **options):
    data = DataSet("numbers", strategy, retries=2, **options)
    return [each["x"].tolist() for each in draw_inputs(data, None, str(seed))]


def test_only_fixed_data_is_the_same_on_every_seed():
    assert drawn(1, fixed_seed=3) == drawn(2, fixed_seed=3) != drawn(1, fixed_seed=4)
    assert drawn(1) != drawn(2)
    assert [len(each) % 2 for each in drawn(1, fixed_seed=3)] == [0, 0, 0]


def test_a_shuffle_follows_the_seed():
    def shuffle(inputs, rng):
        return {"x": rng.permutation(inputs["x"])}

    first, again, other = (drawn(seed, fixed_seed=3, shuffle=shuffle) for seed in (1, 1, 2))
    assert first == again != other and list(map(sorted, first)) == list(map(sorted, other))


def test_only_retries_are_changed():
    changed = drawn(1, fixed_seed=3, on_retry=lambda inputs, n: {"x": 0 * inputs["x"] + n})
    assert changed[0] == drawn(1, fixed_seed=3)[0] and [x[0] for x in changed[1:]] == [1, 2]


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (lambda draw: draw(strategies.integers()), "cannot draw from Hypothesis"),
        (lambda draw: draw.assume(False), "too few"),
        (lambda draw: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_broken_strategy_is_the_authors_error(strategy, words):
    with pytest.raises(AuthorError, match=words):
        drawn(1, strategy, fixed_seed=0)
