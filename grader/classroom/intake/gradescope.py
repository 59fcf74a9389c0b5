"""Gradescope's export: numbered folders, and one YAML file that says whose they are."""

from collections.abc import Iterator
from typing import IO

from grader.classroom.intake.archives import Entry
from grader.classroom.intake.students import Student
from grader.model.errors import UsageError

METADATA = "submission_metadata.yml"
_MAX_DEPTH = 100


def gradescope_students(metadata: Entry, folders: dict[str, Entry]) -> list[Student]:
    """One for each submitter, so every member of a group gets the group's grade."""
    times: dict[str, str] = {}
    submitters: dict[str, dict[str, dict[str, str]]] = {}
    with metadata.open("rb") as file:
        for path, value in _values(file):
            match path:
                case [folder, ":created_at"]:
                    times[folder] = value
                case [folder, ":submitters", position, field]:
                    submitters.setdefault(folder, {}).setdefault(position, {})[field] = value
    students = []
    for folder in sorted(submitters.keys() & folders.keys()):
        for number, fields in enumerate(submitters[folder].values()):
            name, id, email = (fields.get(field, "") for field in (":name", ":sid", ":email"))
            label = "_".join(filter(None, [name, id or email])) or folder
            student = Student(label, name or label, "gradescope", id, [email], teammate=number > 0)
            student.uploads, student.submitted = {folder: folders[folder]}, times.get(folder, "")
            students.append(student)
    return students


def _values(file: IO[bytes]) -> Iterator[tuple[list[str], str]]:
    """Each value as text, with the keys and list positions that lead to it.

    Loading the document would hold every earlier autograder output in memory, and would read the
    student id 0123 as the number 83.
    """
    import yaml

    path: list[str] = []
    counts: list[int] = []  # of the nodes so far in each open collection
    mappings: list[bool] = []
    anchors: dict[str | None, str] = {}
    try:
        for event in yaml.parse(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                del path[-1], counts[-1], mappings[-1]
            if not isinstance(event, yaml.NodeEvent):
                continue
            if isinstance(event, yaml.ScalarEvent):
                anchors[event.anchor] = event.value
            text = anchors.get(event.anchor, "")
            is_key = bool(path) and mappings[-1] and counts[-1] % 2 == 0
            if path:
                counts[-1] += 1
                if is_key or not mappings[-1]:
                    path[-1] = text if is_key else str(counts[-1])
            if isinstance(event, yaml.CollectionStartEvent):
                if len(path) == _MAX_DEPTH:
                    raise UsageError(f"{METADATA} nests more than {_MAX_DEPTH} levels.")
                path.append("")
                counts.append(0)
                mappings.append(isinstance(event, yaml.MappingStartEvent))
            elif not is_key:
                yield path, text
    except yaml.YAMLError as error:
        raise UsageError(f"{METADATA} cannot be read: {error}") from error
