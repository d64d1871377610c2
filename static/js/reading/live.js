// Asks for news while the tab is in sight. A failed request is simply made again, and brings all that was missed.

import { renew } from "./renew.js";

const PAUSE_MS = 2000;
const PATIENCE_MS = 10_000;
const MARGIN = 24;
const live = document.getElementById("live");
const connection = document.getElementById("connection");
const news = document.getElementById("news");
let address = live.dataset.poll;
let timer;
let asking = false;
let failures = 0;
let firstUnseen;
let wasAway = false;

async function poll() {
  clearTimeout(timer);
  wasAway ||= document.hidden;
  if (!address || asking || document.hidden) return;
  asking = true;
  try {
    const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status === 404) return close();
    if (response.status !== 204) show(await response.text());
    failures = 0;
    wasAway = false;
  } catch {
    failures += 1;
  } finally {
    asking = false;
  }
  const lost = failures > 1;
  document.body.classList.toggle("is-live", !lost);
  if (lost !== Boolean(connection.textContent)) connection.textContent = lost ? "No connection. Still trying…" : "";
  timer = setTimeout(poll, PAUSE_MS);
}

function show(html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html });
  const fresh = parsed.content.getElementById("live");
  if (!fresh) throw new Error("An error page, or a proxy's");
  address = fresh.dataset.poll;
  document.title = fresh.dataset.title;
  // Whoever comes back to the tab has yet to read what came meanwhile.
  const follows = isAtEnd() && !wasAway;
  const entries = renew(live, fresh);
  if (follows) follow();
  announce(entries);
}

function newest() {
  return document.querySelector("#passages > .entry:last-child");
}

function isAtEnd() {
  return document.getElementById("to-be-continued") && !(newest() && isBelow(newest()));
}

// To the end, but never past the start of an entry that is taller than the window.
function follow() {
  const end = document.getElementById("to-be-continued");
  if (!end || !newest()) return;
  const toEnd = end.getBoundingClientRect().bottom + MARGIN - innerHeight;
  scrollBy(0, Math.max(Math.min(toEnd, newest().getBoundingClientRect().top - MARGIN), 0));
}

function announce(entries) {
  // Emptied too, since what it last said may have been made secret.
  document.getElementById("arrived").textContent = entries.at(-1)?.innerText.slice(0, 500) ?? "";
  if (!entries.length) return;
  const glow = { backgroundColor: ["var(--glow)", "transparent"] };
  for (const entry of entries) entry.animate(glow, { duration: 2000, easing: "ease-out" });
  if (!firstUnseen?.isConnected) firstUnseen = entries.find(isBelow);
  offerNews();
}

function isBelow(entry) {
  return entry.getBoundingClientRect().bottom > innerHeight + MARGIN;
}

function offerNews() {
  // On to the next that is still out of sight, until the reader has caught up.
  while (firstUnseen && !isBelow(firstUnseen)) firstUnseen = firstUnseen.nextElementSibling;
  news.hidden = !firstUnseen;
}

function showNews() {
  firstUnseen?.scrollIntoView();
  firstUnseen = undefined;
  offerNews();
}

function close() {
  address = undefined;
  document.title = "This link has closed";
  document.body.replaceChildren(document.getElementById("withdrawn").content);
}

if (address) {
  document.body.classList.add("is-live");
  news.addEventListener("click", showNews);
  addEventListener("scroll", offerNews);
  addEventListener("online", poll);
  document.addEventListener("visibilitychange", poll);
  timer = setTimeout(poll, PAUSE_MS);
}
