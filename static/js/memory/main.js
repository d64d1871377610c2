import "./asked-before.js";
import "./pictures.js";

// Any command ends the break, so the recap goes with the first that is accepted.
document.getElementById("arrivals").addEventListener("htmx:afterSettle", ({ detail }) => {
  const recap = detail.xhr.status === 200 && document.getElementById("recap");
  if (!recap) return;
  if (recap.contains(document.activeElement) && matchMedia("(pointer: fine)").matches) document.getElementById("line").focus();
  recap.remove();
});

// Ready for the next search. On a phone, the keyboard would cover the results.
const search = document.querySelector("main [role=search] [name=q]");
if (search?.value && matchMedia("(pointer: fine)").matches) {
  search.focus({ preventScroll: true });
  search.select();
}
