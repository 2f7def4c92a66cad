"""Give each item a cluster so that no two rivals share one: graph colouring, with costs.

`rivals[i]` is the set of items that item i must not join.
"""

import numpy as np

from centroid_lab.algorithms.step import Array
from centroid_lab.algorithms.work import Work

Rivals = list[set[int]]

_REPAIR_MOVES = 1_500


def fewest_clashes(rivals: Rivals, k: int) -> Work[Array]:
    """A cluster for each item, whatever it costs, with as few rivals together as can be found."""
    count = len(rivals)
    lists = [np.fromiter(others, np.intp, len(others)) for others in rivals]
    degrees = np.array([len(others) for others in rivals])
    labels = np.full(count, -1)
    clashes = np.zeros((count, k), np.intp)  # an item's rivals in each cluster
    closed = np.zeros(count)  # how many clusters hold a rival of the item

    # DSatur: the item with the fewest clusters left goes next. It never fails where K=2 will do.
    for _ in range(count):
        item = np.where(labels < 0, closed + degrees / count, -1).argmax()
        labels[item] = clashes[item].argmin()
        closed[lists[item]] += clashes[lists[item], labels[item]] == 0
        clashes[lists[item], labels[item]] += 1
        yield None

    # Tabu search: make the best move of a clashing item, and forbid undoing it for a while.
    random = np.random.RandomState(0)
    barred_until = np.zeros((count, k))
    best, fewest = labels.copy(), np.inf
    for move in range(_REPAIR_MOVES if k > 2 else min(count, _REPAIR_MOVES) * (k - 1)):
        own = clashes[np.arange(count), labels]
        if own.sum() < fewest:
            best, fewest = labels.copy(), own.sum()
        if fewest == 0:
            break
        movers = np.flatnonzero(own)
        change = clashes[movers] - own[movers, None] + random.random_sample((len(movers), k))
        change[barred_until[movers] > move] += 2 * count
        change[np.arange(len(movers)), labels[movers]] = np.inf
        mover, cluster = divmod(int(change.argmin()), k)
        item = movers[mover]
        barred_until[item, labels[item]] = move + len(movers) + random.randint(1, 10)
        clashes[lists[item], labels[item]] -= 1
        clashes[lists[item], cluster] += 1
        labels[item] = cluster
        yield None
    yield best


def cheapen(rivals: Rivals, costs: Array, labels: Array) -> Work[Array]:
    """From labels with no clash, move items to cheaper clusters by (items, K) costs."""
    search = _Search(rivals, costs, labels)
    search.settle(search.labels, set(range(len(rivals))))
    improved = True
    while improved:
        improved = False
        tried = set()
        for item, preferred in enumerate(search.preferences):
            for cluster in preferred[: preferred.index(search.labels[item])]:
                in_the_way = frozenset(r for r in rivals[item] if search.labels[r] == cluster)
                if in_the_way and in_the_way in tried:
                    continue
                tried.add(in_the_way)
                yield None
                if search.push_in(item, cluster):
                    improved = True
                    break
    yield np.array(search.labels)


class _Search:
    def __init__(self, rivals: Rivals, costs: Array, labels: Array) -> None:
        self.rivals = rivals
        self.costs: list[list[float]] = costs.tolist()
        self.preferences: list[list[int]] = costs.argsort(axis=1, kind="stable").tolist()
        self.labels: list[int] = labels.tolist()

    def cheapest_free(self, labels: list[int], item: int) -> int | None:
        taken = {labels[rival] for rival in self.rivals[item]}
        return next((cluster for cluster in self.preferences[item] if cluster not in taken), None)

    def settle(self, labels: list[int], items: set[int]) -> None:
        """Each item takes the cheapest cluster that holds none of its rivals."""
        for item in sorted(items):
            cluster = self.cheapest_free(labels, item)
            if cluster is not None:
                labels[item] = cluster

    def push_in(self, item: int, cluster: int) -> bool:
        """Move an item in and its rivals out, if the whole chain of moves lowers the cost."""
        labels = self.labels.copy()
        labels[item] = cluster
        moved, queue = {item}, [item]
        for pusher in queue:
            for rival in sorted(r for r in self.rivals[pusher] if labels[r] == labels[pusher]):
                if rival in moved:
                    return False
                free = self.cheapest_free(labels, rival)
                labels[rival] = self.labels[pusher] if free is None else free
                moved.add(rival)
                queue.append(rival)
        touched = moved.union(*(self.rivals[mover] for mover in moved))
        self.settle(labels, touched - moved)
        self.settle(labels, moved)
        before, after = (sum(self.costs[i][of[i]] for i in touched) for of in (self.labels, labels))
        if after < before * (1 - 1e-12):
            self.labels = labels
        return self.labels is labels
