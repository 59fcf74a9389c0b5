"""python hw1_regression.py LAMBDA SIGMA2 X_train.csv y_train.csv X_test.csv"""

import os

# Before numpy loads. On thin matrices, BLAS threads spend more time waiting than they save.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from assignments.project1_regression import hookspecs, run
from grader.datafiles.command import run_script
from solutions.project1_regression import reference

if __name__ == "__main__":
    run_script(run, hookspecs, reference)
