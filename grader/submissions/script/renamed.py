"""Names that learners' scripts use and the libraries have removed, with what replaces each."""

import re

_REPLACEMENTS = {
    # numpy
    "int": "int",
    "float": "float",
    "float_": "np.float64",
    "complex": "complex",
    "object": "object",
    "str": "str",
    "Inf": "np.inf",
    "infty": "np.inf",
    "NINF": "-np.inf",
    "NaN": "np.nan",
    "math": "the math module",
    "asscalar": "the array's .item()",
    "asfarray": "np.asarray(..., dtype=float)",
    "alen": "len",
    "mat": "np.asmatrix",
    "product": "np.prod",
    "row_stack": "np.vstack",
    "in1d": "np.isin",
    "trapz": "np.trapezoid",
    "round_": "np.round",
    "itemset": "an assignment, array[index] = value",
    # scipy, which once passed on numpy's names too
    "itemfreq": "np.unique with return_counts=True",
    "logsumexp": "scipy.special.logsumexp",
    "pinv2": "scipy.linalg.pinv",
    "sym_pos": 'assume_a="pos"',
    **{n: f"np.{n}" for n in ("array", "zeros", "dot", "random", "genfromtxt", "exp", "sqrt")},
    # pandas
    "append": "pd.concat",
    "as_matrix": ".to_numpy()",
    "get_values": ".to_numpy()",
    "ix": ".loc for labels, or .iloc for positions",
    "get_value": ".at",
    "set_value": ".at",
    "iteritems": ".items()",
    "applymap": ".map",
    "from_csv": "pd.read_csv",
    "np": "import numpy as np",
    "line_terminator": "lineterminator",
    "error_bad_lines": "on_bad_lines",
    "delim_whitespace": r'sep=r"\s+"',
    "squeeze": ".squeeze() on the table that you read",
    # scikit-learn
    "cross_validation": "sklearn.model_selection",
    "grid_search": "sklearn.model_selection",
    "samples_generator": "sklearn.datasets",
    "GMM": "GaussianMixture",
    "qda": "sklearn.discriminant_analysis",
    # the standard library
    "clock": "time.perf_counter",
}
_LIBRARY = r"(?:numpy|scipy|pandas|sklearn)[\w.]*"
_MISSING = [
    rf"^AttributeError: module '(?:{_LIBRARY}|time)' has no attribute '(\w+)'",
    r"^AttributeError: `(?:np\.)?(\w+)` was removed",
    r"^AttributeError: .*'(?:DataFrame|Series)'.* has no attribute '(\w+)'",
    r"^AttributeError: .* has no attribute '(itemset)'",
    rf"^ImportError: cannot import name '(\w+)' from '{_LIBRARY}'",
    rf"^ModuleNotFoundError: No module named '{_LIBRARY}\.(\w+)'",
    r"^TypeError: .*(?:to_csv|read_csv|read_table|solve)\(\) got an unexpected .* '(\w+)'",
]


def removed_name_hint(error: str) -> str | None:
    """For an exception, as "Kind: text", that says a library lacks a name."""
    found = next(filter(None, (re.search(pattern, error) for pattern in _MISSING)), None)
    if not found:
        return None
    if (name := found[1]) in _REPLACEMENTS:
        return f"The library no longer has `{name}`. Use {_REPLACEMENTS[name]}."
    return f"Is `{name}` misspelled, or from an older release of the library?"
