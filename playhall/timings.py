"""Histograms for the hot path. prometheus_client's own take two locks for each observation."""

import itertools
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from prometheus_client import CollectorRegistry
from prometheus_client.metrics_core import HistogramMetricFamily
from prometheus_client.registry import Collector

_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)


class Timing:
    """One series. It has no lock: should two threads collide, one observation is lost."""

    def __init__(self) -> None:
        """Start with nothing seen."""
        self.counts = [0] * (len(_BOUNDS) + 1)
        self.total = 0.0

    def observe(self, seconds: float) -> None:
        """Count one duration."""
        self.counts[bisect_left(_BOUNDS, seconds)] += 1
        self.total += seconds


class Timings(Collector):
    """A metric, with a series for each value of its labels."""

    def __init__(
        self, name: str, meaning: str, labels: Sequence[str], registry: CollectorRegistry
    ) -> None:
        """Report to ``registry``."""
        self._name, self._meaning, self._labels = name, meaning, labels
        self._series: dict[tuple[str, ...], Timing] = defaultdict(Timing)
        registry.register(self)

    def labels(self, *values: str) -> Timing:
        """The series with these values."""
        return self._series[values]

    def collect(self) -> Iterator[HistogramMetricFamily]:
        """For a scrape."""
        family = HistogramMetricFamily(self._name, self._meaning, labels=self._labels)
        for values, timing in list(self._series.items()):
            bounds, counts = [*map(str, _BOUNDS), "+Inf"], itertools.accumulate(timing.counts)
            family.add_metric(values, list(zip(bounds, counts, strict=True)), timing.total)
        yield family
