"""How a run's error compares with the lowest one found."""

from centroid_lab.app.wording import amount


def is_best(cost: float, best_cost: float) -> bool:
    return cost <= best_cost * (1 + 1e-9)


def against_best(cost: float, best_cost: float) -> str:
    if is_best(cost, best_cost):
        return "the best found"
    if best_cost == 0:
        return "above the best"
    if cost >= 2 * best_cost:
        return f"{amount(cost / best_cost, 2)} times the best"
    percent = 100 * (cost / best_cost - 1)
    return f"{amount(percent, 1)}% above the best" if percent >= 0.1 else "just above the best"
