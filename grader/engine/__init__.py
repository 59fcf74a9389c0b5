"""The trusted judge: draws and stores cases, replays them, and decides every score.

It never imports, unpickles or evaluates anything from a submission. Start at `grading_loop`.
"""
