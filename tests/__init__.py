import os

# As the command does, and before anything imports numpy.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
