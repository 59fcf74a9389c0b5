"""What an assignment's demo.py builds its experiment from. See docs/authors.md."""

from grader.demo.items import (
    Bars,
    Figure,
    Item,
    Layer,
    Line,
    Marks,
    Plot,
    Points,
    Regions,
    Surface,
    Table,
)
from grader.demo.shapes import curve, ellipse, expect_indices, groups, regions

__all__ = [
    "Bars",
    "Figure",
    "Item",
    "Layer",
    "Line",
    "Marks",
    "Plot",
    "Points",
    "Regions",
    "Surface",
    "Table",
    "curve",
    "ellipse",
    "expect_indices",
    "groups",
    "regions",
]
