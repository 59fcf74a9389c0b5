import math

import numpy as np

from grader import hookimpl


def distance(points, i, j):
    dx = points[i][0] - points[j][0]
    dy = points[i][1] - points[j][1]
    return math.sqrt(dx**2 + dy**2)


@hookimpl
def tour_count(n, directed):
    count = 1
    for factor in range(1, n):
        count = count * factor
    if not directed:
        count = count // 2
    return count


@hookimpl
def tour_length(points, tour):
    total = 0.0
    for i in range(len(tour) - 1):
        total += distance(points, tour[i], tour[i + 1])
    way_back = distance(points, tour[-1], tour[0])
    return total + way_back


@hookimpl
def nearest_neighbor(points, start):
    visited = [start]
    current = start
    while len(visited) < len(points):
        closest = -1
        shortest = math.inf
        for city in range(len(points)):
            if city not in visited:
                gap = distance(points, current, city)
                if gap < shortest:
                    shortest = gap
                    closest = city
        visited.append(closest)
        current = closest
    return np.array(visited)


@hookimpl
def two_opt(points, tour):
    route = list(tour)
    n = len(route)
    improved = True
    while improved:
        improved = False
        for i in range(n - 2):
            for j in range(i + 2, n):
                a = route[i]
                b = route[i + 1]
                c = route[j]
                d = route[(j + 1) % n]
                before = distance(points, a, b) + distance(points, c, d)
                after = distance(points, a, c) + distance(points, b, d)
                if before - after > 1e-10:
                    segment = route[i + 1 : j + 1]
                    route[i + 1 : j + 1] = segment[::-1]
                    improved = True
    return np.array(route)
