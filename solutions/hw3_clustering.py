"""python hw3_clustering.py X.csv"""

from assignments.project3_clustering import hookspecs, run
from grader.datafiles.command import run_script
from solutions.project3_clustering import reference

if __name__ == "__main__":
    run_script(run, hookspecs, reference)
