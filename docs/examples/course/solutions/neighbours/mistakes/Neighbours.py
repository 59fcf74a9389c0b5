from grader.authoring import mistake

from ..reference import Neighbours


@mistake("Neighbours", "Your distances are squared.")
class Squared(Neighbours):
    def distances(self, Z):
        return super().distances(Z) ** 2


@mistake("Neighbours", "You ask only the single nearest point, whatever k is.")
class OnlyNearest(Neighbours):
    def predict(self, Z):
        return self.y[self.distances(Z).argmin(axis=1)]
