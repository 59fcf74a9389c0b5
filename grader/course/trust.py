"""The course folders that this user has called their own.

Loading an assignment runs its code outside the sandbox, and the working folder may be a student's.
So the list is kept with the user's settings, where no submission can add itself.
"""

import json
import os
from pathlib import Path

from grader.errors import UsageError
from grader.storage import write_atomically

FORMAT_VERSION = 1


def trust(folder: Path) -> None:
    folders = sorted({*_trusted(), str(folder.resolve())})
    content = json.dumps({"format_version": FORMAT_VERSION, "folders": folders}, indent=2)
    write_atomically(_settings_file(), content.encode())


def enclosing_course() -> Path | None:
    """The nearest trusted course folder at or above the working folder."""
    here = Path.cwd()
    courses = [folder for folder in [here, *here.parents] if os.path.isdir(folder / "assignments")]
    trusted = _trusted() if courses else []
    return next((folder for folder in courses if str(folder.resolve()) in trusted), None)


def _settings_file() -> Path:
    from platformdirs import user_config_path

    return Path(os.environ.get("GRADER_CONFIG") or user_config_path("ml-course")) / "courses.json"


def _trusted() -> list[str]:
    file = _settings_file()
    if not os.path.isfile(file):
        return []
    try:
        match json.loads(file.read_bytes()):
            case {"format_version": int(version)} if version > FORMAT_VERSION:
                raise ValueError("a later release wrote it")
            case {"format_version": int(), "folders": list(folders)}:
                return list(map(str, folders))
        raise ValueError("it holds no list of folders")
    except ValueError as error:
        raise UsageError(f"Cannot read {file}: {error}. Mend it or delete it.") from error
