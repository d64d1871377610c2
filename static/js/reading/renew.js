// Bringing the page up to date without moving what the reader is looking at.

/** Make `shown` like `fresh`, and return the entries that are new. */
export function renew(shown, fresh) {
  const known = new Set([...shown.querySelectorAll(".entry")].map((entry) => entry.id));
  const landmarks = inSight(shown);
  // Were the page to shrink past the window's lower edge, the browser would have to scroll up.
  document.body.style.minHeight = `${scrollY + innerHeight}px`;
  merge(shown, fresh);
  const landmark = landmarks.find(({ id }) => document.getElementById(id));
  const drift = landmark ? document.getElementById(landmark.id).getBoundingClientRect().top - landmark.top : 0;
  if (Math.abs(drift) >= 1) scrollBy(0, drift);
  return [...shown.querySelectorAll(".entry")].filter((entry) => !known.has(entry.id));
}

// Entries first: on the title page, the contents above them may grow in the same breath.
function inSight(shown) {
  if (scrollY === 0) return [];
  return [...shown.querySelectorAll(".entry"), ...shown.querySelectorAll("[id]:not([data-blocks], .entry)")]
    .map((element) => ({ id: element.id, ...element.getBoundingClientRect().toJSON() }))
    .filter(({ top, bottom }) => bottom > 0 && top < innerHeight);
}

// What is unchanged stays untouched, and with it the reader's selection, focus and open folds.
function merge(shown, fresh) {
  const wanted = [...fresh.children];
  const ids = new Set(wanted.map((block) => block.id));
  for (const block of [...shown.children]) if (!ids.has(block.id)) block.remove();
  let next = shown.firstElementChild;
  for (const block of wanted) {
    if (next?.id !== block.id) {
      shown.insertBefore(block, next);
      continue;
    }
    const old = next;
    next = old.nextElementSibling;
    if ("blocks" in block.dataset) merge(old, block);
    else replace(old, block);
  }
  // Whatever changed its place was put in anew above.
  while (next) {
    const stale = next;
    next = stale.nextElementSibling;
    stale.remove();
  }
}

function replace(old, block) {
  if (old.querySelector("details[open]")) block.querySelector("details")?.setAttribute("open", "");
  if (!old.isEqualNode(block)) old.replaceWith(block);
}
