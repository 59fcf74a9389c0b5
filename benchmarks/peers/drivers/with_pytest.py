"""One pytest process per submission, with Hypothesis's default settings."""

import shutil
import subprocess
import sys
from pathlib import Path

TESTS = """
import pytest
from hypothesis import given, settings, strategies as st
import kmeans, student, work

@pytest.mark.parametrize("holds", work.PROPERTIES)
@settings(max_examples=work.EXAMPLES, database=None, deadline=None)
@given(case=st.composite(work.clustering)())
def test_property(holds, case):
    work.assert_holds(holds, student, kmeans, case)
"""

if sys.argv[1] == "prepare":
    Path("test_kmeans.py").write_text(TESTS)
for file in sys.argv[2:]:
    shutil.rmtree("__pycache__", ignore_errors=True)
    shutil.copy(file, "student.py")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    print(subprocess.run(command, capture_output=True).returncode == 0)
