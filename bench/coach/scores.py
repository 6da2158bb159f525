"""How good a set of forecasts is. A point is (forecast, whether it came true, the base rate)."""

from collections import defaultdict

Points = list[tuple[float, bool, float]]

BINS = 10


def calibration_error(points: Points) -> float:
    """The gap between forecast and outcome in each tenth of the scale, averaged over the points."""
    gaps = defaultdict(float)
    for chance, won, _ in points:
        gaps[int(BINS * chance)] += chance - won
    return sum(map(abs, gaps.values())) / len(points)


def brier_skill(points: Points) -> float:
    """By what share the mean squared error is below that of always forecasting the base rate."""
    error = sum((chance - won) ** 2 for chance, won, _ in points)
    return 1 - error / sum((base_rate - won) ** 2 for _, won, base_rate in points)
