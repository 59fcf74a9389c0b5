"""One script per peer, run by that peer's own Python in an empty folder.

`prepare` does the one-time set-up and is not timed. `grade FILE...` prints one line per
submission: True if it got full marks. `work` and `kmeans` (the reference) are on PYTHONPATH,
and WORK names the module with the tests where that is another.
"""
