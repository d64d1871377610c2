// What is typed in a form with data-draft survives a reload, a failed request and an expired sign-in.
import { recall, remember } from "./store.js";

// With the text goes what it was based on, so that the server can tell a draft of stale text.
const KEPT = "textarea[name], input[name]:not([type]), input[name=seen], input[name=stats_before]";
const fields = (form) => [...form.querySelectorAll(KEPT)];
const nameOf = (form) => `draft:${form.dataset.draft}`;

function saveDraft(form) {
  if (!form?.dataset.draft) return;
  const typed = fields(form).some((field) => field.value !== (form.id === "composer" ? "" : field.defaultValue));
  remember(nameOf(form), typed && Object.fromEntries(fields(form).map((field) => [field.name, field.value])));
}

export function forgetDraft(form) {
  if (form.dataset.draft) remember(nameOf(form), null);
}

export function restoreDrafts(within) {
  for (const form of within.querySelectorAll("form[data-draft]")) {
    const draft = recall(nameOf(form));
    // A page that came back with a refusal already holds the text.
    if (!draft || (form.id === "composer" && form.line.value)) continue;
    const before = fields(form).map((field) => [field, field.value]);
    for (const field of fields(form)) field.value = draft[field.name] ?? field.value;
    if (form.id !== "composer") offerToDiscard(form, before);
  }
}

function offerToDiscard(form, before) {
  const line = Object.assign(document.createElement("p"), { className: "notice cluster spread" });
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
  button.textContent = "Discard it";
  button.addEventListener("click", () => {
    for (const [field, value] of before) field.value = value;
    forgetDraft(form);
    line.remove();
  });
  line.append("This is your unsaved draft.", button);
  form.prepend(line);
}

document.addEventListener("input", (event) => saveDraft(event.target.form));
restoreDrafts(document);
