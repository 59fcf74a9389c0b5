"""Time `grader mark` and `grader term` on classes of several sizes.

    python benchmarks/marking.py [SIZE...] [--keep DIR]

Each class has Project 1 with four questions that count, and a fifth of it hands in notebooks with a
plot of 40 KB. The term has eight assignments, each a copy of that one. Requests go to the real
server, and their figures are means of 50. It needs Linux and the dev extra.
"""

import argparse
import base64
import http.client
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
from measure import GRADER, measure

sys.path.insert(0, str(Path(__file__).parents[1]))
from grader.course.discovery import find_assignment
from grader.course.question_list import declared_questions
from grader.submissions.written.places import PLACEHOLDER, answer_cells, answer_stub
from tests.classroom.classes import RIGHT, own, write_files, zipped
from tests.marking.course import notebook, read_marks, write_marks

QUESTIONS = declared_questions(find_assignment("project1"))
WORDS = [
    r"the",
    r"variance",
    r"$x_0^T",
    r"\Sigma",
    r"x_0$",
    r"shrinks",
    r"as",
    r"**more**",
    r"data",
    r"come,",
    r"so",
    r"it",
    r"falls",
]
REQUESTS = 50


def write_class(folder, size):
    files, roster = {}, ["Student,ID,Section,Project 1 (1)", "Points Possible,,,20"]
    for n in range(size):
        rng, source = random.Random(n), own(RIGHT, n)
        answers = {each: " ".join(rng.choices(WORDS, k=120)) for each in QUESTIONS}
        if n % 5:
            stubs = (answer_stub(q).replace(PLACEHOLDER, text) for q, text in answers.items())
            files[f"pat{n}_{n + 1}_1_project1.py"] = "\n".join([source, *stubs])
        else:
            plot = "plot()", {"image/png": base64.b64encode(rng.randbytes(40_000)).decode()}
            cells = [cell for q, text in answers.items() for cell in (answer_cells(q)[0], text)]
            files[f"pat{n}_{n + 1}_1_project1.ipynb"] = notebook((source,), *cells, plot)
        roster.append(f"Pat{n},{n + 1},A,")
    policy = "[points]\n" + "".join(f"{each.id} = 2\n" for each in QUESTIONS)
    write_files(folder, {"in.zip": zipped(files), "r.csv": "\n".join(roster), "p.toml": policy})


def show(size, what, wall, cpu, megabytes):
    print(f"{size:8,}  {what:28} {1000 * wall:9.1f} {1000 * cpu:9.1f} {megabytes:8.0f}", flush=True)


def time_page(folder, size):
    started = time.perf_counter()
    server = psutil.Popen([GRADER, "mark", "out"], cwd=folder, stdout=subprocess.PIPE, text=True)
    address = urlsplit(server.stdout.readline().split()[-1])

    def ask(path, body=None, **query):
        connection = http.client.HTTPConnection(address.netloc)
        target, origin = f"{address.path}{path}?{urlencode(query)}", f"http://{address.netloc}"
        content = body and json.dumps(body)
        connection.request("POST" if body else "GET", target, content, {"Origin": origin})
        return json.loads(connection.getresponse().read())

    def timed(what, action):
        wall, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        replies = [action(n) for n in range(REQUESTS)]
        wall, cpu = time.perf_counter() - wall, sum(server.cpu_times()[:2]) - cpu
        show(size, what, wall / REQUESTS, cpu / REQUESTS, server.memory_info().rss / 2**20)
        return replies

    def save(n):
        row = pages[n]["state"]["row"]
        ask("save", {"before": row, "after": row | {"comment": f"Seen at {time.time()}"}})

    try:
        ask("work", move="first")
        cpu, megabytes = sum(server.cpu_times()[:2]), server.memory_info().rss / 2**20
        show(size, "mark: to the first answer", time.perf_counter() - started, cpu, megabytes)
        pages = timed("mark: an answer", lambda n: ask("work", position=n))
        timed("mark: code and checks", lambda n: ask("work", position=n, everything="true"))
        timed("mark: a save", save)
    finally:
        server.terminate()
        server.communicate()


def time_class(folder, size):
    def timed(what, command):
        show(size, what, *measure(([GRADER, *command.split()], folder))[:3])

    if not (folder / "out").exists():
        write_class(folder, size)
        timed("grade", "grade in.zip -a project1 --out out --roster r.csv --policy p.toml")
    time_page(folder, size)
    rows = read_marks(folder / "out")
    write_marks(folder / "out", [r | {"rubric": r["rubric"] or "1"} for r in rows])
    timed("mark --apply, all new", "mark out --apply")
    timed("mark --apply, none new", "mark out --apply")
    names = [f"copy{n}" for n in range(8)]
    for name in names:
        unread = shutil.ignore_patterns("work", "outcomes", "feedback", "history", "*.zip")
        shutil.copytree(folder / "out", folder / name, ignore=unread, dirs_exist_ok=True)
        state = folder / name / "private/run.json"
        state.write_text(json.dumps(json.loads(state.read_text()) | {"assignment": name}))
    term = f'roster = "r.csv"\n[groups.all]\nweight = 1\ndrop_lowest = 1\nfolders = {names}'
    write_files(folder, {"term.toml": term})
    timed("term", "term term.toml --out term")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[60, 3000])
    parser.add_argument("--keep", type=Path, help="keep the classes here, and use them again")
    arguments = parser.parse_args()
    print(f"students  {'':28}   wall ms    CPU ms  peak MB")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as temporary:
            time_class((arguments.keep or Path(temporary)) / str(size), size)


if __name__ == "__main__":
    main()
