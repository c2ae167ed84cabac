// Shows an error if the browser is too old for the game, or if the page's modules fail to start.
// This file alone is written in ES5, so that any browser can run it.

(function () {
  // Test for recent features instead of reading the browser's version number. reportError needs
  // Safari 15.4 or Chrome 95, and WritableStream needs Firefox 100.
  var isNewEnough = window.reportError && window.WritableStream && window.HTMLDialogElement;

  function showUnsupported() {
    document.body.className = "unsupported";
    document.getElementById("unsupported").removeAttribute("hidden");
  }

  if (!isNewEnough) {
    showUnsupported();
    return;
  }
  window.addEventListener("load", function () {
    if (document.body.hasAttribute("data-started")) return;
    document.getElementById("unsupported-reason").textContent =
      "The game did not start. Reload the page; if that does not help, this browser is too old.";
    showUnsupported();
  });
})();
