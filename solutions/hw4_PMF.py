"""python hw4_PMF.py ratings.csv"""

import os

# Before numpy loads. On thin matrices, BLAS threads spend more time waiting than they save.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from assignments.project4_factorisation import hookspecs, run
from grader.datafiles.command import run_script
from solutions.project4_factorisation import reference

if __name__ == "__main__":
    run_script(run, hookspecs, reference)
