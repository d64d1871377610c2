import "./asked-before.js";
import "./pictures.js";

// Any command ends the break, so the recap goes with the first that is accepted.
document.getElementById("arrivals").addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.xhr.status === 200) document.getElementById("recap")?.remove();
});
