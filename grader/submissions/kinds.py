"""What a handed-in file is, by its name and, where names are often wrong, by how it begins."""

import re
from collections.abc import Container
from enum import Enum, auto
from pathlib import PurePosixPath

from grader.model.errors import SubmissionError
from grader.submissions.folders import PathLike


class FileKind(Enum):
    CODE = auto()
    MISNAMED_CODE = auto()
    """Python or a notebook under another extension, or none."""
    DATA = auto()
    DOCUMENT = auto()
    UNREADABLE = auto()
    """An archive, or a file that cannot be opened."""
    EXPORT = auto()
    """A web page or an office file, which can show code but not run it."""
    OTHER = auto()


CODE_SUFFIXES = (".py", ".ipynb")
_BY_SUFFIX = {
    suffix: kind
    for kind, suffixes in {
        FileKind.CODE: " ".join(CODE_SUFFIXES),
        FileKind.DOCUMENT: ".md .markdown .pdf",
        FileKind.UNREADABLE: ".zip .rar .7z .tar .tgz",
        FileKind.EXPORT: ".html .htm .doc .docx .odt .rtf .pages",
        FileKind.OTHER: ".png .jpg .jpeg .gif .svg .heic .mp4 .mov .pyc .bak .orig .log",
    }.items()
    for suffix in suffixes.split()
}
_TABLES = (".csv", ".tsv", ".npy", ".npz")
_COMPRESSED_CODE = re.compile(r"\.(tar|py|ipynb)\.(gz|bz2|xz|zst)$")
_RETURN = re.compile(rb"(?:  |\t|\\t|: )return\b")
_HEAD_BYTES = 2**15
_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{.*?"(cell_type|nbformat|worksheets)"\s*:', re.DOTALL)
_PYTHON = re.compile(
    rb"(?:^|(?<=[\r\xbf]))(def \w+ ?\(|from [\w.]+ import [\w*(]|import [\w.]+( as \w+)?[,\r\n])",
    re.MULTILINE,
)


def file_kind(path: str, file: PathLike) -> FileKind:
    name = PurePosixPath(path.lower())
    if name.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[name.suffix]
    if name.suffix in _TABLES:
        return FileKind.DATA
    if name.suffix.endswith("~"):  # an editor's backup
        return FileKind.OTHER
    if _COMPRESSED_CODE.search(name.name):
        return FileKind.UNREADABLE
    try:
        with file.open("rb") as opened:
            head = opened.read(_HEAD_BYTES)
    except (OSError, SubmissionError):
        return FileKind.UNREADABLE
    may_be_python = name.suffix in ("", ".txt", ".text") or ".py" in name.name
    if _NOTEBOOK.match(head) or (may_be_python and b"\0" not in head and _PYTHON.search(head)):
        return FileKind.MISNAMED_CODE
    return FileKind.DATA


def code_name(path: str, content: bytes, taken: Container[str]) -> str:
    """The path, ending in .py or .ipynb as the content has it. A new path is not a `taken` one."""
    if _NOTEBOOK.match(content, 0, _HEAD_BYTES):
        suffix = ".ipynb"
    elif path.lower().endswith(".ipynb") and not _PYTHON.search(content, 0, _HEAD_BYTES):
        return path  # a damaged notebook
    else:
        suffix = ".py"
    if path.lower().endswith(suffix):
        return path
    proper = re.sub(r"(?i)(?<=[^/])(\.(py|ipynb))?(\.\w+)?$", "", path, count=1) + suffix
    while proper in taken:
        proper += suffix
    return proper


def shows_work(code: bytes) -> bool:
    """Whether the code is plainly a plugin or a script, and not a starter or a stray file."""
    is_plugin = b"hookimpl" in code and _RETURN.search(code) is not None
    return is_plugin or b"argv" in code or b"argparse" in code
