// Keeps a page such as the map's up to date with the other players' changes, by fetching it again.
// It waits while this player is in the middle of something there.
import { request } from "../courier.js";
import { waiting } from "../outbox.js";
import { campaignUrl } from "../store.js";
import { keepPolling, PAUSE_MS } from "./polling.js";

const TIMEOUT_MS = 10000;
const FIELDS = "textarea, select, input";
const start = document.getElementById("live-page");
const revisionIn = (page) => page.querySelector("#do [name=revision]");
// A button's value tells it from its neighbours, and so does a map's stub's direction.
const identity = (control) => control.id || [control.localName, control.getAttribute("href"), control.value, control.dataset.direction].join();
const controls = () => [...document.querySelectorAll("main :is(a, button, summary)")];
let isPressing = false;
let touchedAt = 0;
let wasRefused = false;

function contentOf(page) {
  const all = [...page.getElementById(start.id).parentElement.children];
  return all.slice(all.findIndex(({ id }) => id === start.id) + 1, -1);
}

function isBusy() {
  const isFilled = (field) => field.matches(":focus") || (field.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio])") && field.value !== field.defaultValue);
  const isInUse = (part) => [...part.querySelectorAll(FIELDS)].some(isFilled) || part.querySelector("details[open]:not([data-fold]), [data-holds-page]");
  const isHandling = isPressing || Date.now() - touchedAt < PAUSE_MS || !getSelection().isCollapsed;
  return isHandling || waiting(campaignUrl).length > 0 || contentOf(document).some(isInUse);
}

async function poll() {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = start.dataset.poll ? await request(start.dataset.poll, { method: "HEAD", signal }) : {};
  const revision = answer.headers?.get("Lonefire-Revision");
  const isBehind = revision && revision !== revisionIn(document).value;
  if ((wasRefused || isBehind) && !isBusy()) await refresh(signal);
  return answer;
}

async function refresh(signal) {
  wasRefused = false;
  const { text = "" } = await request(location.href, { headers: {}, signal });
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (fresh.getElementById(start.id) && !isBusy()) show(fresh);
}

function show(fresh) {
  const [focused, top] = [start.parentElement.contains(document.activeElement) && identity(document.activeElement), scrollY];
  for (const part of contentOf(document)) part.remove();
  start.after(...contentOf(fresh));
  revisionIn(document).value = revisionIn(fresh).value;
  htmx.process(start.parentElement);
  htmx.trigger(start.parentElement, "htmx:afterSwap");
  scrollTo({ top });
  if (focused) controls().find((each) => identity(each) === focused)?.focus({ preventScroll: true });
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
  addEventListener(type, (event) => ([isPressing, touchedAt] = [Boolean(event.buttons), Date.now()]), { capture: true });
}

// A command that is played loads the page again, so only a refusal comes as a notice. Another tab may be its cause.
document.addEventListener("htmx:beforeSwap", ({ target }) => (wasRefused ||= target.id === "notice"));

keepPolling(poll);
