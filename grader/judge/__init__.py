"""The trusted side: replays stored cases against a plugin and makes the result record.

It never imports, unpickles or evaluates anything from a submission. Start at `grading.grade`.
"""
