// Shows the earlier answer to a question as it is typed. Asking never waits for it.
import { campaignUrl } from "../store.js";

const PAUSE = 500;
const LONGEST = 300;
const QUESTION = /^\?\s*\S|^[^/=⇒].*[?？؟]$|^(is|are|was|were|do|does|did|has|have|can|will)\s+\S/is;
const line = document.getElementById("line");
const echo = Object.assign(document.createElement("div"), { id: "asked-before", ariaLive: "polite" });
let waiting;
let latest;

async function lookUp(question) {
  const response = await fetch(`${campaignUrl}asked-before/?${question}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const found = response?.ok ? (await response.text()).trim() : "";
  if (question === latest) echo.innerHTML = found;
}

function forget() {
  clearTimeout(waiting);
  latest = null;
  echo.replaceChildren();
}

function lookUpSoon() {
  // A quick player has asked before the pause is over. `until` keeps that question from finding itself.
  const until = document.getElementById("arrivals").dataset.end;
  latest = new URLSearchParams({ typed: line.value.trim().slice(0, LONGEST), until });
  clearTimeout(waiting);
  waiting = setTimeout(lookUp, PAUSE, latest);
}

if (line) {
  line.form.before(echo);
  line.addEventListener("input", ({ isTrusted }) => {
    if (line.value.length <= LONGEST && QUESTION.test(line.value.trim())) lookUpSoon();
    else if (isTrusted) forget(); // not when sending has emptied the box
  });
  // It stays beside the new answer until the next command. An odds button makes a question of any words.
  document.addEventListener("submit", ({ target, submitter }) => {
    if (!line.value && !target.closest("#keypad")) forget();
    else if (!latest && submitter?.value.startsWith("?")) lookUpSoon();
  });
}
