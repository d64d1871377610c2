// Sheets: links with data-sheet open in a dialog instead of a page.
import { restoreDrafts } from "../drafts.js";
import { show } from "./notice.js";

const sheet = document.getElementById("sheet");
const line = document.getElementById("line");
let opener;
let asked;

// The composer's text, where the open sheet took it over as its question.
export const carriedText = () => (sheet.open && opener?.matches("[data-carry]") ? line?.value : null);

export const sheetOpener = () => (sheet.open ? opener : null);

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close("played");
}

document.addEventListener("click", (event) => {
  event.target.closest("[data-close]")?.closest("dialog").close();

  const link = event.target.closest("a[data-sheet]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  opener = link;
  // From one oracle's tab to the next, the question comes along.
  asked = sheet.open ? sheet.querySelector("[data-carried]")?.value : line?.value;
  htmx.ajax("GET", link.href, { source: sheet, target: sheet }).catch(() => {}); // commands.js reports it
});

// A press that starts on the backdrop, so that selecting text out to the edge closes nothing.
document.addEventListener("mousedown", (event) => event.target.matches("dialog") && event.target.close());

sheet.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== sheet) return;
  restoreDrafts(sheet);
  const question = sheet.querySelector("[data-carried]");
  if (question && opener.matches("[data-carry]") && asked) question.value = asked.replace(/\s+/g, " ");
  if (!sheet.open) sheet.showModal();
  // A box with data-first is optional, and on a phone its keyboard would cover the buttons.
  const wanted = sheet.querySelector(matchMedia("(pointer: fine)").matches ? "[autofocus], [data-first]" : "[autofocus]");
  (wanted ?? sheet.querySelector("#sheet-title")).focus();
  show();
});
