"""Classes of distinct submissions, as plain Python."""

import json
import random
import re
from pathlib import Path

RIGHT = {
    "assign(X, centroids)": [
        "return np.argmin(np.linalg.norm(X[:, None, :] - centroids[None], axis=2), axis=1)",
        "{v} = np.array([((X - c) ** 2).sum(axis=1) for c in centroids])\n"
        "return {v}.argmin(axis=0)",
        "{v} = (centroids**2).sum(axis=1) - 2 * X @ centroids.T\nreturn {v}.argmin(axis=1)",
    ],
    "update(X, labels, centroids)": [
        "{v} = centroids.copy()\nfor j in np.unique(labels):\n"
        "    {v}[j] = X[labels == j].mean(axis=0)\nreturn {v}",
        "{v} = np.zeros_like(centroids)\nnp.add.at({v}, labels, X)\n"
        "n = np.bincount(labels, minlength=len(centroids))[:, None]\n"
        "return np.where(n > 0, {v} / np.maximum(n, 1), centroids)",
        "{v} = np.eye(len(centroids))[labels]\nn = {v}.sum(axis=0)[:, None]\n"
        "return np.divide({v}.T @ X, n, out=centroids.copy(), where=n > 0)",
    ],
    "objective(X, labels, centroids)": [
        "return np.sum((X - centroids[labels]) ** 2)",
        "return np.linalg.norm(X - centroids[labels]) ** 2",
        "{v} = X - centroids[labels]\nreturn float(np.einsum('ij,ij->', {v}, {v}))",
    ],
}
WRONG = {
    "assign(X, centroids)": ["return abs(X[:, None] - centroids).sum(axis=2).argmin(axis=1)"],
    "update(X, labels, centroids)": [
        "{v} = np.zeros_like(centroids)\nfor j in np.unique(labels):\n"
        "    {v}[j] = X[labels == j].mean(axis=0)\nreturn {v}",
        "return np.array([X[labels == j].mean(axis=0) for j in range(len(centroids))])",
    ],
    "objective(X, labels, centroids)": [
        "return np.linalg.norm(X - centroids[labels], axis=1).sum()",
        "return ((X - centroids[labels]) ** 2).sum(axis=1).mean()",
    ],
}


def submission(number: int, wrong: bool) -> str:
    rng = random.Random(number)
    broken = rng.choice(list(WRONG)) if wrong else None
    functions = []
    for signature, bodies in RIGHT.items():
        body = rng.choice(WRONG[signature] if signature == broken else bodies)
        functions.append(
            f"def {signature}:\n" + body.format(v=f"v{number}").replace("\n", "\n    ")
        )
    text = "\n\n".join(function.replace(":\n", ":\n    ", 1) for function in functions)
    return f"# Submission {number}\nimport numpy as np\n\n{text}\n"


def as_plugin(text: str) -> str:
    return "from grader import hookimpl\n" + re.sub(r"(?m)^(?=def |class )", "@hookimpl\n", text)


def like_the_reference(assignment: str, number: int) -> str:
    reference = Path(__file__).with_name("course") / "solutions" / assignment / "reference.py"
    return f"{reference.read_text()}\nstudent_number = {number}\n"


def as_notebook(text: str) -> str:
    cells = [{"cell_type": "code", "source": cell, "outputs": []} for cell in text.split("\n\n")]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
