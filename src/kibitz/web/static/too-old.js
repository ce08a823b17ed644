// Not a module, and in the plainest script, so that it runs in a browser where nothing else will.

if (!("toSorted" in [] && CSS.supports("selector(:has(a))") && CSS.supports("color: color-mix(in srgb, red, blue)"))) {
  addEventListener("load", function () {
    document.body.textContent =
      "This browser is too old for Kibitz. It needs Safari or iOS 16.2, Chrome or Edge 111, or Firefox 121, or later.";
  });
}
