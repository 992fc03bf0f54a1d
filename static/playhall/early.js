// A classic script, not a module: it has to run before the first paint, or the page would flash.
try {
  const chosen = localStorage.getItem("playhall.theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // With storage blocked, the page follows the system.
}

// The server answers an invite link with the room's page, whose modules go by the address.
if (document.documentElement.dataset.ownPath) {
  const { ownPath } = document.documentElement.dataset;
  history.replaceState(history.state, "", ownPath + location.search + location.hash);
}
