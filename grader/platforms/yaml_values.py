"""Read a large YAML file value by value."""

from collections.abc import Iterator
from typing import IO

import yaml

from grader.model.errors import UsageError

_MAX_DEPTH = 100


def yaml_values(file: IO[bytes], name: str) -> Iterator[tuple[list[str], str]]:
    """Each value as text, with the keys and list positions that lead to it.

    Loading the document would hold every earlier autograder output in memory, and would read the
    student id 0123 as the number 83.
    """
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
                    raise UsageError(f"{name} nests more than {_MAX_DEPTH} levels.")
                path.append("")
                counts.append(0)
                mappings.append(isinstance(event, yaml.MappingStartEvent))
            elif not is_key:
                yield path, text
    except yaml.YAMLError as error:
        raise UsageError(f"{name} cannot be read: {error}") from error
