import "./asked-before.js";
import "./pictures.js";

// Any command ends the break, so the recap goes with the first that is accepted.
document.getElementById("arrivals").addEventListener("htmx:afterSettle", ({ detail }) => {
  const recap = detail.xhr.status === 200 && document.getElementById("recap");
  if (!recap) return;
  if (recap.contains(document.activeElement) && matchMedia("(pointer: fine)").matches) document.getElementById("line").focus();
  recap.remove();
});
