import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

rng = np.random.default_rng(0)
flats = pd.DataFrame({"area": rng.uniform(20, 120, 500), "district": rng.integers(3, size=500)})
flats["rent"] = 11 * flats["area"] + 100 * flats["district"]

mean_rent = flats["rent"].mean()

by_district = flats.groupby("district")["rent"].mean()

model = LinearRegression().fit(flats[["area"]], flats["rent"])
slope = model.coef_[0]
predicted = model.predict(flats[["area"]])
