from prometheus_client import CollectorRegistry, Histogram

from playhall.timings import _BOUNDS, Timings


def test_a_timing_reports_what_the_librarys_histogram_would():
    ours, theirs = CollectorRegistry(), CollectorRegistry()
    timings = Timings("took_seconds", "How long", ["door"], ours)
    histogram = Histogram("took_seconds", "How long", ["door"], buckets=_BOUNDS, registry=theirs)

    for metric in (timings, histogram):
        for door, seconds in [("a", 0), ("a", 0.001), ("a", 0.0011), ("b", 5), ("b", 60)]:
            metric.labels(door).observe(seconds)

    def samples(registry):
        (family,) = registry.collect()
        return [sample[:3] for sample in family.samples if "created" not in sample.name]

    assert samples(ours) == samples(theirs)
