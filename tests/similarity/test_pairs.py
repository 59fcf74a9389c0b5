import random

import pytest

from grader.classroom.similarity import overlaps, similar_pairs
from grader.classroom.similarity.pairs import MAX_LISTED_PER_GROUP
from grader.classroom.similarity.passages import MAX_LINES
from grader.model.errors import SubmissionError
from tests.similarity import corpus, disguises
from tests.similarity.corpus import fingerprint_of, pairs_in

INDEPENDENT = corpus.tuning() | corpus.held_out()
ORIGINAL = INDEPENDENT["heap"]


@pytest.fixture
def rng():
    return random.Random(0)


def linked(pairs):
    return {student for pair in pairs for student in (pair.first, pair.second)}


def test_independent_solutions_raise_no_alarm_in_any_size_of_class(rng):
    assert pairs_in(INDEPENDENT) == []
    for size in [0, 1, 2, 3, 5, 10] * 10:
        assert pairs_in(dict(rng.sample(sorted(INDEPENDENT.items()), size))) == []


@pytest.mark.parametrize("others", [0, 1, 5, 39])
@pytest.mark.parametrize(
    "disguise",
    [
        lambda text, rng: text,
        disguises.renamed,
        disguises.padded,
        lambda text, rng: disguises.renamed(disguises.rewritten(text, rng, 0.3), rng),
        lambda text, rng: text.replace("return", "retrun ((", 1),
    ],
)
def test_a_disguised_copy_is_found(disguise, others, rng):
    rest = [item for item in INDEPENDENT.items() if item[0] != "heap"][:others]
    texts = dict(rest) | {"heap": ORIGINAL, "copy": disguise(ORIGINAL, rng)}
    assert [pair[:2] for pair in pairs_in(texts)] == [("copy", "heap")]


def test_the_starter_is_discounted():
    texts = {"a": ORIGINAL, "b": ORIGINAL + "\nprint(a + b * c - d)"}
    assert pairs_in(texts)
    assert not pairs_in(texts, starter=ORIGINAL)
    assert not pairs_in({"a": corpus.STARTER, "b": corpus.STARTER, "c": "", "d": ""})


def test_what_most_of_the_class_wrote_is_discounted():
    texts = {f"usual{n}": ORIGINAL for n in range(20)} | corpus.held_out()
    assert [pair[:2] for pair in pairs_in(texts | {"copy": texts["qr"]})] == [("copy", "qr")]


def test_a_short_answer_is_no_evidence():
    short = corpus.only(ORIGINAL, ["ridge_predict", "entropy"])
    assert not pairs_in({"a": short, "b": short})


def test_a_crowd_of_exact_copies_needs_less_code_than_a_pair():
    short = corpus.only(ORIGINAL, ["ridge_predict", "predictive", "entropy"])
    assert not pairs_in(INDEPENDENT | dict.fromkeys("ab", short) | {"heap": ""})
    assert linked(pairs_in(INDEPENDENT | dict.fromkeys("abcde", short) | {"heap": ""})) == {
        *"abcde"
    }


def test_exact_copies_are_one_group_with_a_pair_each_and_little_is_loaded():
    fingerprints = {name: fingerprint_of(text) for name, text in INDEPENDENT.items()}
    fingerprints |= {
        f"{name}{n}": fingerprints[name] for name in ("heap", "qr", "svd") for n in range(1000)
    }
    loaded = []

    def load(student):
        loaded.append(student)
        return corpus.submission(INDEPENDENT[student.rstrip("0123456789")])

    pairs = similar_pairs(fingerprints, corpus.STARTER, load)
    assert sorted(pair.group for pair in pairs) == [0] * 1000 + [1] * 1000 + [2] * 1000
    assert len(loaded) == 3 * 2 * MAX_LISTED_PER_GROUP


def test_edited_copies_of_one_source_are_one_group(rng):
    source = INDEPENDENT["loops"]
    ring = {f"copy{n}": disguises.rewritten(source, rng, 0.15) for n in range(12)}
    pairs = pairs_in(INDEPENDENT | ring)
    assert linked(pairs) == {"loops", *ring}
    assert [pair.group for pair in pairs] == [0] * len(ring)


def test_a_large_class_needs_few_comparisons_and_its_order_does_not_matter(rng, monkeypatch):
    solutions = list(corpus.written("tuning.txt").values())
    texts = {f"student{n}": corpus.recombined(solutions, rng) for n in range(400)}
    texts |= {"heap": ORIGINAL, "copy": disguises.rewritten(ORIGINAL, rng, 0.25)}
    compared, among = [], overlaps.among
    monkeypatch.setattr(overlaps, "among", lambda *two: compared.append(1) or among(*two))
    pairs = pairs_in(texts)
    assert ("copy", "heap") in [pair[:2] for pair in pairs]
    assert 0 < len(compared) <= 4 * len(texts)
    assert pairs_in(dict(reversed(texts.items()))) == pairs


def test_each_function_stands_beside_its_copy_with_the_shared_lines_marked(rng):
    copy = disguises.renamed(ORIGINAL, rng).replace("\twhile ", "\tprint(end='')\n\twhile ")
    (pair,) = pairs_in({"a": ORIGINAL, "b": copy})
    headers = [[side.lines[0].text.partition("(")[0] for side in row] for row in pair.passages]
    assert headers == [[f"def {hook}"] * 2 for hook in corpus.HOOKS]
    for side, text in enumerate([ORIGINAL, copy]):
        lines = [line for row in pair.passages for line in row[side].lines]
        assert all(text.split("\n")[line.number - 1] == line.text for line in lines)
        assert [line.marked for line in lines if "heappush" in line.text] == [True]
        assert [line.marked for line in lines if "print(" in line.text] == [False] * side
        assert not any("Arguments:" in line.text for line in lines)


def test_a_long_passage_is_cut_around_what_is_shared():
    text = "# filler\n" * 1000 + "".join(f"x = y.a{n} + z  # \x1b[31m\n" for n in range(500))
    (pair,) = pairs_in({"a": text, "b": text})
    ((passage, _),) = pair.passages
    assert len(passage.lines) == MAX_LINES == 1500 - passage.left_out
    assert passage.lines[3] == (1001, r"x = y.a0 + z  # \x1b[31m", True)


def test_damaged_copies_can_be_shown(rng):
    pieces = ["\n", "'", '"""', "(", "def g(): ", "#", "\\", ";"]
    for _ in range(40):
        parts = list(ORIGINAL.replace("\n", rng.choice(["\n", "\n", " "])))
        for _ in range(3):
            parts.insert(rng.randrange(len(parts)), rng.choice(pieces))
        for pair in pairs_in({"a": "".join(parts), "b": "".join(parts)}):
            assert all(any(line.marked for line in row[0].lines) for row in pair.passages)


def test_a_pair_whose_files_are_gone_is_still_named():
    def load(student):
        raise SubmissionError("gone")

    (pair,) = similar_pairs(dict.fromkeys("ab", fingerprint_of(ORIGINAL)), "", load)
    assert pair == ("a", "b", 1.0, 0, ())
