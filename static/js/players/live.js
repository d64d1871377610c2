// Shows the other players' changes, and who is here, by asking once a second while the tab is in view.
import { request } from "../courier.js";
import * as outbox from "../outbox.js";
import { shownByPage } from "../play/answers.js";
import { showError } from "../play/notice.js";
import { entries, isAtFoot, journal, scroller } from "../play/scroller.js";
import { campaignUrl } from "../store.js";
import { keepPolling } from "./polling.js";
import { isTyping, swapQuietly } from "./quiet-swap.js";

const TIMEOUT_MS = 10000;
const FAILURES_TO_TELL = 3;
const company = () => document.getElementById("company");
const shown = () => String(new URLSearchParams(shownByPage()));
// The answer to the player's own command brings the same changes, and shows its entry as theirs.
const isSending = () => outbox.waiting(campaignUrl).some((item) => outbox.isOwn(item) && !item.isPaused);
const line = document.getElementById("line");
let failures = 0;
let isTooStale = false;

async function poll() {
  const asked = shown();
  const answer = await request(`${company().dataset.poll}?${asked}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (answer.problem === 404) shutOut();
  const here = answer.headers?.get("Lonefire-Here")?.split(",");
  failures = here ? 0 : failures + 1;
  if (here && answer.headers.has("HX-Refresh")) reload();
  else if (here && answer.text && asked === shown() && !isSending()) show(answer.text);
  company()?.classList.toggle("cut-off", failures >= FAILURES_TO_TELL);
  company()?.classList.toggle("signed-out", answer.status === 401);
  for (const seat of here ? document.querySelectorAll("#company [data-seat]") : []) seat.classList.toggle("here", here.includes(seat.dataset.seat));
  return answer;
}

// The page stays, so that they can copy what they were writing.
function shutOut() {
  company().remove();
  showError("You are no longer a player here, or the campaign has been deleted.", { href: "/", textContent: "Go to your campaigns" });
}

function show(changes) {
  // Whoever is typing may not look up. So their line goes with the revision at which they began it, and the server
  // asks first if "this scene" or "the last roll" has become another since.
  if (line.value) line.form.dataset.begunAt ??= document.getElementById("revision").value;
  const added = swapQuietly(changes);
  if (added.at(-1)?.offsetTop > scroller.scrollTop + scroller.clientHeight) showNewsButton(true);
}

function showNewsButton(isShown) {
  const button = document.getElementById("to-news");
  if (button) button.hidden = !isShown;
}

// Too much has changed to be swapped in, as after a rename.
function reload() {
  if (isAtFoot() && !isTyping() && !document.querySelector("dialog[open], .editor")) return location.reload();
  if (!isTooStale) showError("Much of the journal has changed. What you typed is kept.", { href: campaignUrl, textContent: "Show it" });
  isTooStale = true;
}

function markFirstUnread({ own, readTo }) {
  const isUnread = ({ dataset }) => Number(dataset.position) > readTo && dataset.author && dataset.author !== own;
  entries().find(isUnread)?.classList.add("first-unread");
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "to-news") return;
  scroller.focus({ preventScroll: true, focusVisible: false });
  journal.scrollIntoView({ block: "end" });
});
const forgetBeginning = () => delete line.form.dataset.begunAt;
line.addEventListener("input", () => line.value || forgetBeginning());
document.addEventListener("played", forgetBeginning);
scroller.addEventListener("scroll", () => isAtFoot() && showNewsButton(false), { passive: true });
markFirstUnread(company().dataset);

// The panel goes when the last guest does, and comes back with the next.
keepPolling(() => company() && !isSending() && poll());
