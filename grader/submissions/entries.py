"""Decide which of a submission's files hold its hooks."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from grader.model.errors import SubmissionError
from grader.submissions.outline import (
    begun_hooks,
    code_lines,
    defined_hooks,
    exported_lines,
    marked_names,
)
from grader.submissions.plugin.load_messages import Signature, Source
from grader.submissions.sources import is_notebook, is_run, written_files

_MARKER = re.compile(r"[@.]hookimpl|hookimpl(\(| as )|HookimplMarker")

Sources = dict[str, list[Source]]
"""A file's text, or a notebook's code cells, by path."""


def find_entries(sources: Sources, hooks: Mapping[str, Signature]) -> Sources:
    """The files to run, in order. Hooks may be spread over them, but two versions are an error."""
    chosen = list(sources)
    if len(sources) > 1:
        mentions = re.compile("|".join(["hookimpl", *hooks])).search
        likely = {p: cells for p, cells in sources.items() if any(mentions(c.text) for c in cells)}
        chosen = _choose(_distinct(likely), hooks)
    # A package's own module runs last: it usually imports the others.
    chosen.sort(key=lambda path: PurePosixPath(path).stem == "__init__")
    entries = {path: sources[path] for path in chosen}
    # On Colab, the work is often a `%%writefile` cell that a later cell checks.
    if written := written_files(cell for cells in entries.values() for cell in cells):
        absent = hooks.keys() - begun_hooks((c for cs in entries.values() for c in cs), hooks)
        holders = [path for path, file in written.items() if begun_hooks([file], hooks) & absent]
        entries = {path: [written[path]] for path in holders if path.endswith(".py")} | entries
    return entries


def find_helpers(sources: Sources, entries: Sources) -> Sources:
    """The other files that the entries name, directly or not, and so may import or `%run`."""
    helpers: Sources = {}
    others = {path: cells for path, cells in sources.items() if path not in entries}
    latest = entries
    while others and latest:
        words = _words(cell for cells in latest.values() for cell in cells)
        latest = {path: others.pop(path) for path in list(others) if _is_named(path, words)}
        helpers = latest | helpers
    return helpers


def _choose(sources: Sources, hooks: Mapping[str, Signature]) -> list[str]:
    defined = {path: defined_hooks(cells, hooks) for path, cells in sources.items()}
    # A student's repository holds their other assignments too.
    marks = {path: marked_names(filter(is_run, cells)) for path, cells in sources.items()}
    relevant = [path for path in sources if not marks[path] or marks[path] & defined[path]]
    paths = relevant if any(defined[path] for path in relevant) else list(sources)
    begun = {path: begun_hooks(sources[path], hooks) for path in paths}
    starters = [path for path in paths if marks[path] & defined[path] and not begun[path]]
    marked = [path for path in paths if _uses_a_marker(sources[path]) and path not in starters]
    unmarked = [path for path in paths if begun[path] and path not in marked]

    chosen = [path for path in marked if _words(sources[path]) & hooks.keys()]
    if chosen:
        # A marked hook wins, but an unmarked file may add those that no other file has.
        chosen += [
            path
            for path in unmarked
            if all(begun[path].isdisjoint(begun[other]) for other in paths if other != path)
        ]
    else:
        # Of two, the one that the other imports is a helper.
        imported = {word for path in unmarked for word in _imported_words(sources[path], path)}
        chosen = [path for path in unmarked if PurePosixPath(path).stem not in imported] or unmarked
    owners: dict[str, str] = {}
    for path in chosen:
        for hook in sorted(begun[path]):
            if owners.setdefault(hook, path) != path:
                raise SubmissionError(
                    f"Both {owners[hook]} and {path} define {hook}, so it is unclear which to "
                    "grade. Keep one of them."
                )
    writers = [
        path for path in paths if defined_hooks(written_files(sources[path]).values(), hooks)
    ]
    return (
        chosen
        or writers[:1]
        or [path for path in paths if defined[path]][:1]
        or marked
        or (paths if len(paths) == 1 else [])
    )


def _distinct(sources: Sources) -> Sources:
    """Copies count once, if they differ only in comments. A notebook stands for its export."""
    copies: dict[tuple[str, ...], str] = {}
    exports = [exported_lines(cells) for path, cells in sources.items() if is_notebook(path)]
    exported = {tuple(lines) for lines in exports if lines}
    for path, cells in sorted(sources.items()):
        if is_notebook(path) or not exported or tuple(exported_lines(cells)) not in exported:
            copies.setdefault(tuple(line for c in cells for line in code_lines(c.text)), path)
    return {path: sources[path] for path in copies.values()}


def _uses_a_marker(sources: list[Source]) -> bool:
    return any(_MARKER.search(source.text) for source in sources if is_run(source))


def _words(sources: Iterable[Source]) -> set[str]:
    return {word for source in sources for word in re.findall(r"\w+", source.text)}


def _is_named(path: str, words: set[str]) -> bool:
    file = PurePosixPath(path)
    name = file.parent.name if file.stem == "__init__" else file.stem
    return words.issuperset(re.findall(r"\w+", name))


def _imported_words(sources: list[Source], path: str) -> set[str]:
    lines = (line for source in sources for line in source.text.split("\n"))
    imports = " ".join(line for line in lines if line.lstrip().startswith(("import ", "from ")))
    return set(re.findall(r"\w+", imports)) - {PurePosixPath(path).stem}
