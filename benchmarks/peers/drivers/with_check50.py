"""`check50 --dev`, which runs offline, once per submission."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HEAD = "import check50, check50.py\nimport kmeans, work\n"
TEST = '''
@check50.check()
def test_{0}():
    """test {0}"""
    work.fixed_test({0}, check50.py.import_("student.py"), kmeans)
'''

checks = Path("checks").absolute()
if sys.argv[1] == "prepare":
    checks.mkdir()
    Path("submission").mkdir()
    (checks / ".cs50.yml").write_text("check50: true\n")
    (checks / "__init__.py").write_text(HEAD + "".join(map(TEST.format, range(10))))
for file in sys.argv[2:]:
    shutil.copy(file, "submission/student.py")
    command = [Path(sys.executable).with_name("check50"), "--dev", checks, "-o", "json"]
    report = json.loads(subprocess.run(command, cwd="submission", capture_output=True).stdout)
    print([result["passed"] for result in report["results"]] == [True] * 10)
