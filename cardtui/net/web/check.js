// Tell a browser that cannot play. This file alone is in ES5, so that any browser can read it.

(function () {
  // reportError came with Safari 15.4 and Chrome 95, and WritableStream with Firefox 100.
  var isNewEnough = window.reportError && window.WritableStream && window.HTMLDialogElement;

  function refuse() {
    document.body.className = "unable";
    document.getElementById("unable").removeAttribute("hidden");
  }

  if (!isNewEnough) return refuse();
  window.addEventListener("load", function () {
    if (document.body.hasAttribute("data-started")) return;
    document.getElementById("cause").textContent =
      "The game did not start. Reload the page; if that does not help, this browser is too old.";
    refuse();
  });
})();
