"""What users stored with a release opens, whole, in every later one.

Each folder of tests/stored is what one format version wrote: never edit or regenerate it. When a
format changes, add a folder.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from grader.classroom.folder import open_folder
from grader.course.manifest import MANIFEST, read_manifest
from grader.engine.cases import CaseSet
from grader.model.record import Record
from grader.model.result import Result
from tests.classroom.classes import read_csv

VERSIONS = sorted((Path(__file__).parents[1] / "stored").iterdir())


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)


def survives(old, new):
    """A later release may add keys, but neither lose nor change one."""
    if isinstance(old, dict):
        return all(key in new and survives(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(survives, old, new))
    return old == new


def opens_whole(content, codec, kind):
    again = codec.encode(codec.decode(content, type=kind))
    return survives(codec.decode(content), codec.decode(again))


def gradebook(folder):
    return read_csv(folder / "grades/gradebook.csv")


def test_results_and_records_open_whole(stored):
    assert opens_whole((stored / "result.json").read_bytes(), msgspec.json, Result)
    records = list(stored.glob("grades/results/*.json"))
    assert len(records) == len(gradebook(stored))
    assert [f.name for f in records if not opens_whole(f.read_bytes(), msgspec.json, Record)] == []


def test_saved_outcomes_open_whole(stored):
    with open_folder(stored / "grades", "centre") as folder:
        for student in "right", "wrong", "raises":
            content = (folder.private / f"outcomes/{student}.bin").read_bytes()
            again = msgspec.msgpack.encode(folder.saved(student))
            assert survives(*map(msgspec.msgpack.decode, [content, again]))


def test_stored_cases_still_grade_and_diagnose(stored, grader):
    cases = stored / "grades/private/cases.bin"
    assert CaseSet.from_bytes(cases.read_bytes(), cases).assignment == "centre"
    # With its cases beside it, an assignment is graded on those alone, as in a kit.
    shutil.copy(cases, stored / "assignments/centre")
    done = grader("--course", stored, "check", "class/wrong.py", "--format", "json")
    now, then = json.loads(done.stdout), json.loads((stored / "result.json").read_bytes())
    for key in "id", "score", "diagnosis":
        assert [check[key] for check in now["checks"]] == [check[key] for check in then["checks"]]


def test_a_run_goes_on_with_its_seed_policy_and_scores(stored, grader):
    state = stored / "grades/private/run.json"
    before, rows = json.loads(state.read_bytes()), gradebook(stored)
    options = ["--out", "grades", "--roster", "roster.csv", "--policy", "policy.toml"]
    done = grader("--course", stored, "grade", "class", "-a", "centre", "--unconfined", *options)
    assert done.returncode == 0, done.stderr
    after = json.loads(state.read_bytes())
    assert (after["seed"], after["scores"]) == (before["seed"], before["scores"])
    assert survives(rows, gradebook(stored))


def test_trusted_courses_stay_trusted(stored, grader):
    settings = stored / "config/courses.json"
    before = json.loads(settings.read_bytes())["folders"]
    assert grader("new", "another", env={"GRADER_CONFIG": str(settings.parent)}).returncode == 0
    assert set(json.loads(settings.read_bytes())["folders"]) == {*before, str(stored)}


@pytest.mark.parametrize("kit", [each / "kit" for each in VERSIONS if (each / "kit").exists()])
def test_a_kits_manifest_opens_whole(kit):
    again = msgspec.json.encode(read_manifest(kit))
    assert survives(json.loads((kit / MANIFEST).read_bytes()), json.loads(again))
