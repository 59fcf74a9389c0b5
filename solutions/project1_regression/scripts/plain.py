"""In the manner of the course's starter: no main guard, and picks written as 1.8e+01."""

import sys

import numpy as np

lam, sigma2 = int(sys.argv[1]), float(sys.argv[2])
X = np.genfromtxt(sys.argv[3], delimiter=",")
y = np.genfromtxt(sys.argv[4])
pool = np.genfromtxt(sys.argv[5], delimiter=",")
identity = np.eye(X.shape[1])

w = np.linalg.inv(lam * identity + X.T @ X) @ X.T @ y
np.savetxt("wRR_" + str(lam) + ".csv", w, delimiter="\n")

gram = X.T @ X
left = list(range(len(pool)))
picks = []
for _ in range(10):
    cov = np.linalg.inv(lam * identity + gram / sigma2)
    best = int(np.argmax([sigma2 + x @ cov @ x for x in pool[left]]))
    row = left.pop(best)
    picks.append(row + 1)
    gram = gram + np.outer(pool[row], pool[row])
np.savetxt(f"active_{lam}_{int(sigma2)}.csv", [picks], delimiter=",")
