"""axe-core, run on a page as it stands."""

from pathlib import Path

from playwright.sync_api import Page

_SOURCE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"

_GRAVE_FAULTS = """async (options) => {
    const ending = (motion) => motion.effect.getComputedTiming().endTime < Infinity;
    for (const motion of document.getAnimations().filter(ending)) motion.finish();
    const {violations} = await axe.run({...options, resultTypes: ["violations"], preload: false});
    return violations
        .filter(({impact}) => ["serious", "critical"].includes(impact))
        .flatMap(({nodes}) => nodes)
        .map(({target, failureSummary}) => `${target}: ${failureSummary}`);
}"""

# The dark theme changes nothing but colours.
_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def grave_faults(page: Page, state: str) -> list[str]:
    """The serious and critical violations, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SOURCE.read_text(encoding="utf-8"))
    faults = []
    for theme, options in _OPTIONS.items():
        page.emulate_media(color_scheme=theme)
        faults += [f"{state}, {theme}: {fault}" for fault in page.evaluate(_GRAVE_FAULTS, options)]
    return faults
