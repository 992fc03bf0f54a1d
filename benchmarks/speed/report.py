"""A run's findings as Markdown, padded to be read in a terminal too, and as JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict

import orjson

from benchmarks.speed.targets import KB, MB, Findings, Verdict
from benchmarks.speed.windows import Figures, medians

_RATIOS = ("Measure", "Result", "Must", "Aim", "Note")
_FIGURES = (
    *("Load", "Contender", "CPU (cores)", "Kernel's share", "p50 ms", "p99 ms", "Writes/s"),
    *("Frames/s", "kB/s a client", "Memory MB", "Generator CPU", "Generator late ms"),
)
_LIMITED = "* The load generator was the limit: these latencies may be partly its own."


def markdown(setting: Mapping[str, str], findings: Mapping[str, Findings]) -> str:
    """The setting, the ratios, the medians behind them, and any failures."""
    verdicts = [_verdict(verdict) for found in findings.values() for verdict in found.verdicts]
    middles = [
        (load, name, medians(runs))
        for load, found in findings.items()
        for name, runs in found.runs.items()
    ]
    parts = [
        "\n".join(f"- {name}: {value}" for name, value in setting.items()),
        _table(_RATIOS, verdicts),
        _table(_FIGURES, [(load, name, *_figures(middle)) for load, name, middle in middles]),
        f"\\{_LIMITED}" if any(middle.generator_was_the_limit for *_, middle in middles) else "",
        *(f"FAILED, {load}: {found.failure}" for load, found in findings.items() if found.failure),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def json(setting: Mapping[str, str], findings: Mapping[str, Findings]) -> bytes:
    """Everything, with each window's own figures."""
    loads = {
        load: {
            "failure": found.failure,
            "verdicts": [
                asdict(v) | {"must_met": v.meets(v.target.must), "aim_met": v.meets(v.target.aim)}
                for v in found.verdicts
            ],
            "medians": {name: _marked(medians(runs)) for name, runs in found.runs.items()},
            "runs": {name: [_marked(run) for run in runs] for name, runs in found.runs.items()},
        }
        for load, found in findings.items()
    }
    return orjson.dumps({"setting": setting, "loads": loads}, option=orjson.OPT_INDENT_2)


def _marked(figures: Figures) -> dict[str, object]:
    return asdict(figures) | {"generator_was_the_limit": figures.generator_was_the_limit}


def _verdict(verdict: Verdict) -> Sequence[str]:
    target = verdict.target
    unit = "x" if target.unit == "x" else f" {target.unit}"

    def held_to(bound: float | None) -> str:
        outcome = {True: ": met", False: ": NOT met", None: ""}[verdict.meets(bound)]
        return "" if bound is None else f"{bound:g}{unit}{outcome}"

    result = _number(verdict.value, ".3g" if verdict.value < 100 else ",.0f", unit)
    return verdict.measure, result, held_to(target.must), held_to(target.aim), verdict.note


def _figures(run: Figures) -> Sequence[str]:
    return (
        _number(run.cpu, ".3f"),
        _number(run.kernel_share, ".0%"),
        _number(run.p50_ms, ",.1f"),
        _number(run.p99_ms, ",.1f", " *" if run.generator_was_the_limit else ""),
        _number(run.writes_per_second, ",.0f"),
        _number(run.frames_per_second, ".1f"),
        _number(run.bytes_per_second / KB, ",.1f"),
        _number(run.memory_bytes / MB, ",.0f"),
        _number(run.generator_cpu, ".2f"),
        _number(run.late_ms, ".1f"),
    )


def _number(value: float, form: str, suffix: str = "") -> str:
    return "-" if math.isnan(value) else f"{value:{form}}{suffix}"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
