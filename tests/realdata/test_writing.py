import os

import numpy as np
import pytest

from grader.datafiles.writing import write_tables
from grader.model.errors import UsageError

TABLES = {"a.csv": np.array([0.5, 1e-300]), "b.csv": np.array([[1, 2]]), "c.csv": np.eye(2)}


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_columns_rows_and_integers(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    write_tables(tmp_path, TABLES)
    expected = {"a.csv": "0.5\n1e-300\n", "b.csv": "1,2\n", "c.csv": "1.0,0.0\n0.0,1.0\n"}
    assert contents(tmp_path) == expected


def test_numbers_read_back_exactly(tmp_path):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(6000, 3)) * 10.0 ** rng.integers(-300, 300, (6000, 3))
    write_tables(tmp_path / "new", {"a.csv": table})
    assert (np.loadtxt(tmp_path / "new/a.csv", delimiter=",") == table).all()


def test_nan_is_never_written(tmp_path):
    with pytest.raises(UsageError, match=r"d\.csv would hold NaN"):
        write_tables(tmp_path, TABLES | {"d.csv": np.array([np.nan])})
    assert not contents(tmp_path)


def test_a_folder_in_the_way(tmp_path):
    (tmp_path / "c.csv").mkdir()
    with pytest.raises(UsageError, match="is a folder"):
        write_tables(tmp_path, TABLES)
    assert os.listdir(tmp_path) == ["c.csv"]


def test_a_file_that_cannot_be_made(tmp_path):
    with pytest.raises(UsageError, match="Nothing was changed"):
        write_tables(tmp_path, TABLES | {"absent/d.csv": np.eye(2)})
    assert not contents(tmp_path)


@pytest.mark.parametrize("failing", range(5))
@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
def test_a_failure_at_any_rename_leaves_the_old_files(tmp_path, monkeypatch, failing, error):
    old = {"a.csv": "old a", "c.csv": "old c"}
    for name, text in old.items():
        (tmp_path / name).write_text(text)
    calls, replace = iter(range(100)), os.replace

    def flaky(source, target):
        if next(calls) == failing:
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", flaky)
    with pytest.raises(UsageError if error is PermissionError else error):
        write_tables(tmp_path, TABLES)
    assert contents(tmp_path) == old


def test_rows_with_text_are_quoted_and_never_formulas(tmp_path):
    write_tables(tmp_path, {"a.csv": [("Up, Down", 0.1), ("=1+1", -2), ("Amélie", 3.0)]})
    assert (tmp_path / "a.csv").read_text("utf-8") == '"Up, Down",0.1\n\'=1+1,-2\nAmélie,3.0\n'
    with pytest.raises(UsageError, match="NaN"):
        write_tables(tmp_path, {"b.csv": [("x", np.nan)]})
