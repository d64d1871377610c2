// Undoing a slip, such as the wrong odds or a wrong face, puts its words back in the box for another try.
const line = document.getElementById("line");
let last = {};

// `changes` is the answer to a command, and `text` what that command took from the box.
export function offerSecondTry(changes, text) {
  const revision = Number(changes.dataset.changes);
  const isNext = revision === last.revision + 1;
  if (isNext && "undo" in changes.dataset && last.text && !line.value) {
    fill(last.text);
    last = { revision, givenBack: last.text };
  } else {
    const isReplay = "undo" in changes.dataset || "redo" in changes.dataset;
    if (isReplay && line.value === last.givenBack) fill("");
    last = { revision, text: isReplay ? "" : text };
  }
}

// Selected, so that typing something else replaces it.
function fill(text) {
  line.value = text;
  line.setSelectionRange(0, text.length);
  line.dispatchEvent(new Event("input", { bubbles: true }));
}
