import pandas as pd
from sklearn.linear_model import LinearRegression

from grader import hookimpl


@hookimpl
def with_rate(flats):
    return flats.assign(rate=flats["rent"] / flats["area"])


flats, new_flats = pd.read_csv("data/flats.csv"), pd.read_csv("data/new_flats.csv")
median_rent = flats.groupby("district")["rent"].median()
model = LinearRegression().fit(pd.get_dummies(flats.drop(columns="rent")), flats["rent"])
predicted = model.predict(pd.get_dummies(new_flats))
