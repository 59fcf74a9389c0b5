import io

from rich.console import Console

from grader.authoring.direct import direct_hooks
from grader.course.discovery import find_assignment
from grader.course.solutions import reference_functions
from grader.demo.display import print_item
from grader.demo.experiment import find_experiment

IDS = ["project1", "project2", "project3", "project4", "lab1", "lab2", "lab3", "lab4"]


def plain_console(width=80):
    return Console(file=io.StringIO(), width=width, color_system=None)


def shown(*items, width=80):
    terminal = plain_console(width)
    for item in items:
        print_item(item, terminal)
    return terminal.file.getvalue()


def reference_items(assignment_id):
    assignment = find_assignment(assignment_id)
    hooks = direct_hooks(assignment.hooks.values(), reference_functions(assignment))
    return list(find_experiment(assignment)(hooks))
