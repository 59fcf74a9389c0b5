"""pandas and scipy, with the inputs opened by their standard names."""

import pandas as pd
from scipy.special import softmax
from scipy.stats import multivariate_normal

train, test = pd.read_csv("X_train.csv", header=None), pd.read_csv("X_test.csv", header=None)
groups = train.groupby(pd.read_csv("y_train.csv", header=None)[0])
densities = {
    label: multivariate_normal(rows.mean(), rows.cov(ddof=0)).logpdf(test) for label, rows in groups
}
joint = softmax(pd.DataFrame(densities), axis=1) * groups.size().to_numpy()
probs = pd.DataFrame(joint).div(joint.sum(axis=1), axis=0)
print(probs.head())
probs.to_csv("probs_test.csv", header=False, index=False)
