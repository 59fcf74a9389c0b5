"""What a student might do to a copy."""

import ast
import copy

from tests.similarity.corpus import ASSIGNMENT, HOOKS, by_hook, fingerprint_of


def renamed(text, rng):
    """New names, layout and order of functions, with other comments and no docstrings."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    fixed = {name for hook in ASSIGNMENT.hooks.values() for name in [hook.name, *hook.parameters]}
    own = sorted(own - fixed - {"self", "cls", "__init__"})
    new = {name: f"v{n}" for name, n in zip(own, rng.sample(range(999), len(own)), strict=True)}
    members = {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    }
    members |= {n.name for n in nodes if isinstance(n, ast.FunctionDef) and n not in tree.body}
    for node in nodes:
        for field in "id", "arg", "name", "attr":
            name = getattr(node, field, None)
            if name in new and (field != "attr" or name in members):
                setattr(node, field, new[name])
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = [n for n in tree.body if n not in functions] + rng.sample(functions, len(functions))
    lines = ast.unparse(tree).replace("    ", "\t").split("\n")
    return "\n".join(line + "  # my own work" * (rng.random() < 0.3) for line in lines)


class _Rewriter(ast.NodeTransformer):
    """Edits a share of the statements, keeping what they compute."""

    def __init__(self, rng, share):
        self.rng, self.share = rng, share

    def edit(self, statement):
        if statement.value is None or self.rng.random() >= self.share:
            return statement
        operations = [n for n in ast.walk(statement.value) if isinstance(n, ast.BinOp)]
        name = f"step{self.rng.randrange(999)}"
        if operations and self.rng.random() < 0.6:
            operation = self.rng.choice(operations)
            if isinstance(operation.op, ast.Add | ast.Mult):
                operation.left, operation.right = operation.right, operation.left
                return statement
            if isinstance(operation.op, ast.MatMult):
                left, right = map(ast.unparse, (operation.left, operation.right))
                return self._replaced(statement, operation, f"np.dot({left}, {right})")
        part = self.rng.choice(operations) if operations else statement.value
        first = ast.parse(f"{name} = {ast.unparse(part)}").body[0]
        return [first, self._replaced(statement, part, name)]

    @staticmethod
    def _replaced(statement, part, code):
        return copy.deepcopy(statement, {id(part): ast.parse(code, mode="eval").body})

    visit_Assign = visit_AugAssign = visit_Return = edit


def rewritten(text, rng, share):
    """Swaps operands, spells `@` as np.dot, or moves a part into a variable."""
    return ast.unparse(_Rewriter(rng, share).visit(ast.parse(text)))


def padded(text, rng):
    """Adds unused functions, about as long as the solution."""

    def line():
        terms = (f"{rng.choice('+-*/')} {rng.choice('abc')}" for _ in range(4))
        return (
            f"    {rng.choice('abc')} = {rng.choice(['abs', 'min', 'round'])}(a {' '.join(terms)})"
        )

    functions = (
        f"def unused{n}(a, b, c):\n" + "\n".join(line() for _ in range(6)) for n in range(5)
    )
    return "\n".join([text, *functions])


def part_of(text, own):
    """The two longest hooks of `text`, and the rest of `own`."""
    taken = sorted(HOOKS, key=lambda hook: len(fingerprint_of(by_hook(text)[hook])))[-2:]
    return "\n".join(by_hook(text if hook in taken else own)[hook] for hook in HOOKS)
