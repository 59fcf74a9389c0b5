"""The whole command: what it writes, what it grades again, and how it stops."""

import json
import os
import resource
import shutil
import signal
import stat

import pytest

from tests.core.plugins import RIGHT, ROOT, with_entropy

from .classes import WRONG, read_csv, surprises, write_files
from .conftest import CLASS, POLICY, wait_until


def scores(desk):
    return {row["student"]: row["score"] for row in read_csv(desk.out / "gradebook.csv")}


def same_gradebooks(desk, finished):
    names = "gradebook.csv", "canvas-upload.csv"
    return all((desk.out / n).read_bytes() == (finished.out / n).read_bytes() for n in names)


def test_a_canvas_zip_becomes_an_importable_gradebook(finished):
    assert surprises(finished.out, finished.expected) == []
    uploaded = {
        row["ID"]: row["Project 1 (77)"] for row in read_csv(finished.out / "canvas-upload.csv")
    }
    ours = {key[-4:]: f"{int(score) / 2:g}" for key, score in scores(finished).items() if score}
    assert uploaded == {"": "50", **ours}
    assert "inner product" in finished.output
    assert "copystudent1004_1004, originalstudent1003_1003" in finished.output
    assert "Both project1.py and project1_final.py define" in finished.output
    record = json.loads((finished.out / "results/rightstudent1000_1000.json").read_text())
    assert (record["score"], record["max_score"], record["seed"]) == (100, 100, None)


def test_the_seed_and_other_students_stay_private(finished):
    private = finished.out / "private"
    assert stat.S_IMODE(private.stat().st_mode) == 0o700
    seed = str(json.loads((private / "run.json").read_text())["seed"])
    assert seed not in finished.output + (finished.out / "index.html").read_text()
    for file in [*finished.out.glob("feedback/*"), *finished.out.glob("results/*")]:
        text = file.read_text()
        assert seed not in text
        assert str(finished.folder) not in text
        assert not any(key in text for key in finished.expected if key != file.stem)


def test_a_rerun_grades_what_changed_and_lists_what_moved(desk):
    files = {"ann.py": RIGHT, "bo.py": WRONG, "cy.py": RIGHT, "di.py": RIGHT, "ed.py": RIGHT}
    write_files(desk.folder / "class", files)
    desk.grade("class", "--jobs", 1)
    wrong = scores(desk)["bo"]
    untouched = (desk.out / "results/ann.json").stat().st_mtime_ns
    write_files(desk.folder / "class", {"ann.py": RIGHT, "bo.py": RIGHT})
    (desk.folder / "class/cy.py").unlink()
    write_files(desk.out, {"private/outcomes/ed.bin": "damaged", "results/di.json": "{"})
    adjustment = '[[adjustments]]\nstudent = "di"\npoints = -2.5\nreason = "Agreed"'
    (desk.folder / "rules.toml").write_text(adjustment)
    output = desk.grade("class", "--jobs", 1, "--policy", "rules.toml", "--prune")
    assert "2 graded now, 2 unchanged; grading" in output
    assert f"moved bo: {wrong} → 100 di: 100 → 97.5 Removed to history/ cy" in output
    assert not [*desk.out.glob("results/cy.*"), *desk.out.glob("feedback/cy.*")]
    assert (desk.out / "results/ann.json").stat().st_mtime_ns == untouched

    assert "4 graded now" in desk.grade("class", "--jobs", 1, "--regrade")
    assert (desk.out / "results/ann.json").stat().st_mtime_ns == untouched
    assert scores(desk) == {"ann": "100", "bo": "100", "di": "97.5", "ed": "100"}
    (desk.folder / "rules.toml").write_text(POLICY)
    assert "4 graded now" in desk.grade("class", "--jobs", 1)


def test_a_changed_reference_regrades_and_a_broken_check_is_no_zero(desk):
    course = desk.folder / "course"
    for package in "assignments", "solutions", "grader":
        shutil.copytree(ROOT / package, course / package)
    write_files(
        desk.folder / "class", {"ann_11_1_a.py": RIGHT, "bo_12_2_a.py": with_entropy("return 12.5")}
    )
    copy = {"env": {"PYTHONPATH": str(course)}}
    desk.grade("class", "--jobs", 1, **copy)
    assert scores(desk) == {"ann_11": "100", "bo_12": "86"}
    checks = course / "assignments/project1_regression/checks.py"
    bug = "    1 / (student.entropy(cov) != 12.5 and 1)\n"
    before, head, after = checks.read_text().partition("def entropy_value")
    after = after.replace("    expect_close(", bug + "    expect_close(", 1)
    checks.write_text(before + head + after)
    output = desk.grade("class", "--jobs", 1, code=2, **copy)
    assert "2 graded now, 0 unchanged; drawing" in output
    assert "ZeroDivisionError" in output
    assert [list(row.values())[3] for row in read_csv(desk.out / "canvas-upload.csv")] == [
        "100",
        "100%",
    ]
    assert "1 graded now, 1 unchanged" in desk.grade("class", code=2, **copy)


@pytest.mark.parametrize("how", ["kill -9", "Ctrl-C"])
def test_a_stopped_run_leaves_nothing_and_resumes(desk, finished, how):
    # A shell's background job, as the tests may be, passes on that it ignores Ctrl-C.
    run = desk.start(*CLASS, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until(lambda: desk.saved() >= 5)
    if how == "Ctrl-C":
        os.killpg(run.pid, signal.SIGINT)
        assert "Traceback" not in run.communicate()[0]
        assert run.returncode == 130
    else:
        run.kill()
    wait_until(lambda: not desk.processes(), 20)
    assert not list(desk.temporary.iterdir())
    saved = desk.saved()
    assert not (desk.out / "gradebook.csv").exists()
    assert f"{saved} unchanged" in desk.grade(*CLASS, "--jobs", 1 if how == "Ctrl-C" else 3)
    assert same_gradebooks(desk, finished)


def test_a_second_run_is_turned_away_and_a_killed_worker_replaced(desk, finished):
    run = desk.start(*CLASS, "--jobs", 2)
    wait_until(desk.saved)
    run.suspend()
    run.children()[0].kill()
    assert "Another run is using out" in desk.grade(*CLASS, code=2)
    run.resume()
    assert run.wait() == 0
    assert same_gradebooks(desk, finished)


def test_a_write_that_fails_loses_nothing(desk, finished):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    write_files(desk.folder / "class", {"ann.py": RIGHT, "bo.py": WRONG})
    output = desk.grade("class", code=2, preexec_fn=small_files_only)
    assert "Cannot write" in output
    assert not desk.processes()
    assert not list(desk.out.rglob("*.partial"))
    assert f"{desk.saved()} unchanged" in desk.grade("class")
    assert scores(desk) == {"ann": "100", "bo": scores(finished)["wrongstudent1005_1005"]}


def test_misbehaving_plugins_cost_only_themselves(desk):
    bodies = [
        "while True: pass",
        "import time; time.sleep(1000)",
        "import os; os._exit(0)",
        "import os; os.closerange(0, 100)",
        "import os; os.kill(os.getppid(), 9)",
        "import os\nfor _ in range(20): os.fork() or os._exit(0)\nreturn 0",
        "import threading, time\nwhile True: threading.Thread(target=time.sleep, args=[9]).start()",
        "hoard = []\nwhile True: hoard.append(bytearray(2**20))",
        "while True: print('\\x1b[2J' * 1000)",
        "for n in range(10**9): open(f'{n}', 'w').write('x' * 10**6)",
        "raise KeyboardInterrupt('\\x1b]0;title\\x07')",
        f"open({str(desk.folder / 'class/11_right.py')!r}, 'w')",
        f"raise ValueError(open({str(desk.out / 'private/run.json')!r}).read())",
    ]
    files = {f"{n:02}_bad.py": with_entropy(body) for n, body in enumerate(bodies)}
    files |= {f"{n:02}_right.py": RIGHT for n in range(len(bodies))}
    write_files(desk.folder / "class", files)
    (desk.folder / "policy.toml").write_text(POLICY + "memory_mb = 128")
    assert "\x1b" not in desk.grade("class", "--policy", "policy.toml", "--jobs", 4)
    assert scores(desk) == {name[:-3]: "100" if "right" in name else "86" for name in files}
    assert "PermissionError" in (desk.out / "results/12_bad.json").read_text()
    assert not desk.processes()
    assert not list(desk.temporary.iterdir())
