"""One unittest process per submission, as `run_autograder` starts it. No isolation."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

HEAD = """
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
import kmeans, student, {} as work

class Tests(unittest.TestCase):
"""
TEST = """
    @weight(10)
    def test_{0}(self):
        work.fixed_test({0}, student, kmeans)
"""
TAIL = "\nJSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Tests))\n"

if sys.argv[1] == "prepare":
    Path("run_tests.py").write_text(
        HEAD.format(os.environ["WORK"]) + "".join(map(TEST.format, range(10))) + TAIL
    )
for file in sys.argv[2:]:
    shutil.rmtree("__pycache__", ignore_errors=True)
    shutil.copy(file, "student.py")
    print(json.loads(subprocess.check_output([sys.executable, "run_tests.py"]))["score"] == 100)
