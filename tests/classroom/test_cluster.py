"""A real dask scheduler and workers, on loopback."""

import json
import shutil

from tests.core.plugins import ROOT

from .conftest import CLASS, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def test_a_cluster_gives_the_local_gradebook_though_a_worker_is_killed(desk, finished):
    def dask(program, *arguments, **options):
        command = ["-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
        return desk.python(*command, **options)

    def worker(**options):
        return dask("worker", address, "--no-nanny", "--nthreads", 2, **options)

    contact = desk.folder / "scheduler.json"
    dask("scheduler", "--port", 0, "--scheduler-file", contact)
    wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    workers = [worker(), worker()]
    assert all(any("Registered to" in line for line in each.stdout) for each in workers)

    def both_are_grading():
        assert run.poll() is None, run.communicate()[0]
        return all(each.children() for each in workers)

    run = desk.start(*CLASS, "--scheduler", address)
    wait_until(both_are_grading)
    workers[0].kill()
    output = run.communicate(timeout=300)[0]
    assert run.returncode == 0, output
    assert (desk.out / "gradebook.csv").read_text() == (finished.out / "gradebook.csv").read_text()
    confinements = {
        json.loads(file.read_text())["confinement"] for file in desk.out.glob("results/right*")
    }
    assert confinements in ({"full"}, {"user"})
    wait_until(lambda: not list(desk.temporary.glob("grader-*")), 20)

    workers[1].kill()
    other = desk.folder / "other"
    for package in "assignments", "solutions", "grader":
        shutil.copytree(ROOT / package, other / package)
    with (other / "solutions/project1_regression/reference.py").open("a") as reference:
        reference.write("# changed\n")
    worker(env={"PYTHONPATH": str(other)})
    refusal = desk.grade(*CLASS, "--scheduler", address, "--regrade", code=2)
    assert "has another version of project1" in refusal
    assert (desk.out / "gradebook.csv").read_text() == (finished.out / "gradebook.csv").read_text()
