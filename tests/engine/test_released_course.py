"""A course that was written with release 0.1.0, from its scaffold and its guide, still works.

Never edit tests/released_course: it stands for what authors have on their disks.
"""

from pathlib import Path

COURSE = Path(__file__).parents[1] / "released_course"


def test_it_passes_the_audit(grader):
    for name in "centring", "softmax":
        done = grader("--course", COURSE, "audit", name, "--jobs", 1)
        assert done.returncode == 0, done.stdout + done.stderr


def test_its_experiment_and_its_data_command_run(grader, tmp_path):
    assert "Means" in grader("--course", COURSE, "demo", "centring").stdout
    (tmp_path / "a.csv").write_text("1,2\n3,6\n")
    assert grader("--course", COURSE, "run", "centring", "a.csv").returncode == 0
    rows = (tmp_path / "centred.csv").read_text().split()
    assert [list(map(float, row.split(","))) for row in rows] == [[-1, -2], [1, 2]]
