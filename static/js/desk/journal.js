// Files changed entries into the journal by position: new, edited, moved and deleted ones alike.
import { campaignUrl } from "../store.js";

const journal = document.getElementById("journal");
const position = (entry) => Number(entry.dataset.position);

// `knownEnd` is the last position before this command: what lies past it has just been played.
export function fileEntries(entries, knownEnd) {
  const shown = [...journal.querySelectorAll(".entry")];
  const first = journal.querySelector(".earlier") && shown.length ? position(shown[0]) : -Infinity;
  const later = journal.querySelector(".later");
  const last = later && shown.length ? position(shown.at(-1)) : Infinity;
  const arrived = [];
  for (const entry of entries) {
    const old = journal.querySelector(`#${entry.id}`);
    const hadFocus = old?.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
    const isSame = old?.textContent === entry.textContent && position(old) === position(entry);
    old?.remove();
    // What lies outside the loaded stretch comes with its own page.
    if ("gone" in entry.dataset || position(entry) < first || position(entry) > last) continue;
    const next = [...journal.querySelectorAll(".entry")].find((each) => position(each) > position(entry));
    journal.insertBefore(entry, next ?? later);
    if (hadFocus) entry.querySelector(`[aria-label="${CSS.escape(hadFocus)}"]`)?.focus();
    if (!isSame) arrived.push({ entry, isNew: !old });
  }
  const isBeyond = entries.some((entry) => position(entry) > last && position(entry) > knownEnd);
  if (isBeyond) location.assign(campaignUrl);
  else reveal(arrived);
}

function reveal(arrived) {
  const added = arrived.filter(({ isNew }) => isNew);
  const news = (added.length ? added : arrived.slice(-1)).map(({ entry }) => entry).slice(-3);
  if (!news.length) return;
  for (const entry of news) entry.classList.add("fresh");
  if (added.some(({ entry }) => !entry.matches(".record"))) document.querySelector("#side:popover-open")?.hidePopover();
  // The end first and then the start, so that a result taller than the screen shows its beginning.
  news.at(-1).scrollIntoView({ block: "nearest" });
  news[0].scrollIntoView({ block: "nearest" });
  document.getElementById("announcer").textContent = news.map((entry) => entry.innerText.replace(/[⋯↻]/g, "")).join(" ");
}
