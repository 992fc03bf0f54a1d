// A classic script, not a module: it has to run before the first paint, or the page would flash.
try {
  const chosen = localStorage.getItem("playhall.theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // With storage blocked, the page follows the system.
}
