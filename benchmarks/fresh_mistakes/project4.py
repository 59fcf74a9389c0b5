import numpy as np

from grader import hookimpl


def sum_of_squares(A):
    total = 0.0
    for row in A:
        total += np.dot(row, row)
    return total


@hookimpl
def pmf_objective(users, objects, ratings, U, V, lam, sigma2):
    errors = 0.0
    for t in range(len(ratings)):
        guess = np.dot(U[users[t]], V[objects[t]])
        errors += (ratings[t] - guess) ** 2
    fit_part = errors / (2 * sigma2)
    user_part = lam / 2 * sum_of_squares(U)
    object_part = lam / 2 * sum_of_squares(V)
    return float(-fit_part - user_part - object_part)


@hookimpl
def pmf_update(users, objects, ratings, V, n_users, lam, sigma2):
    d = V.shape[1]
    U = np.zeros((n_users, d))
    for i in range(n_users):
        mine = np.where(users == i)[0]
        A = lam * sigma2 * np.eye(d)
        b = np.zeros((d, 1))
        for t in mine:
            v = V[objects[t]].reshape(d, 1)
            A = A + v @ v.T
            b = b + ratings[t] * v
        U[i] = np.linalg.solve(A, b).flatten()
    return U


@hookimpl
def pmf(users, objects, ratings, V, n_users, lam, sigma2, n_iter):
    n_objects = V.shape[0]
    history = []
    for _ in range(n_iter):
        U = pmf_update(users, objects, ratings, V, n_users, lam, sigma2)
        V = pmf_update(objects, users, ratings, U, n_objects, lam, sigma2)
        value = pmf_objective(users, objects, ratings, U, V, lam, sigma2)
        history.append(value)
    return U, V, np.array(history)


@hookimpl
class Recommender:
    def __init__(self, n_users, n_objects, d, lam, sigma2):
        self.n_users = n_users
        self.n_objects = n_objects
        self.d = d
        self.lam = lam
        self.sigma2 = sigma2
        self.mean = 0.0
        self.U = np.zeros((n_users, d))
        self.V = np.zeros((n_objects, d))
        self.seen = {}

    def fit(self, users, objects, ratings, n_iter, rng):
        self.mean = float(np.mean(ratings))
        centred = ratings - self.mean
        start = rng.normal(0, 1, (self.n_objects, self.d))
        result = pmf(users, objects, centred, start, self.n_users, self.lam, self.sigma2, n_iter)
        self.U = result[0]
        self.V = result[1]
        self.seen = {}
        for t in range(len(users)):
            who = int(users[t])
            if who not in self.seen:
                self.seen[who] = []
            self.seen[who].append(int(objects[t]))

    def predict(self, users, objects):
        answers = np.zeros(len(users))
        for t in range(len(users)):
            product = np.dot(self.U[users[t]], self.V[objects[t]])
            answers[t] = self.mean + product
        return answers

    def recommend(self, user, k):
        rated = self.seen.get(user, [])
        pairs = []
        for j in range(self.n_objects):
            if j not in rated:
                score = self.predict([user], [j])[0]
                pairs.append((score, j))
        pairs.sort(reverse=True)
        best = []
        for pair in pairs[:k]:
            best.append(pair[1])
        return best
