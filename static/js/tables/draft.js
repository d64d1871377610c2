// What is typed in the table editor survives a reload, a failed request and an expired sign-in.

const form = document.querySelector("form[data-table-draft]");
const SENT = "table-draft-sent";

function keepDraft() {
  const name = `table-draft:${form.dataset.tableDraft}:${location.pathname}`;
  // `seen` goes with the text, so that the server can tell a draft of rows that have changed since.
  const fields = [...form.querySelectorAll("textarea, input:not([name=csrfmiddlewaretoken])")];
  const save = () => {
    localStorage.setItem(name, JSON.stringify(Object.fromEntries(fields.map((each) => [each.name, each.value]))));
  };
  const draft = JSON.parse(localStorage.getItem(name));
  const notice = form.querySelector("[data-restored]");
  sessionStorage.removeItem(SENT);

  // A page that came back with a refusal already holds the text.
  if ("refused" in form.dataset) save();
  else if (draft && fields.some((each) => each.value !== draft[each.name])) {
    for (const field of fields) field.value = draft[field.name] ?? field.value;
    notice.hidden = false;
  }

  form.addEventListener("input", save);
  form.addEventListener("submit", () => sessionStorage.setItem(SENT, name));
  for (const control of form.querySelectorAll("[data-discard]")) {
    control.addEventListener("click", () => {
      localStorage.removeItem(name);
      if (notice.contains(control)) location.reload();
    });
  }
}

// Saving leads to another table page, which says so.
function forgetSavedDraft() {
  const name = sessionStorage.getItem(SENT);
  if (name && document.querySelector(".notice.success")) localStorage.removeItem(name);
  sessionStorage.removeItem(SENT);
}

try {
  if (form) keepDraft();
  else forgetSavedDraft();
} catch {
  // Without storage, as in some private windows, there are no drafts.
}
