// On a campaign's other pages a command loads the page again. The player stays on the control that sent it.
import { recall, remember } from "../store.js";

const controls = () => [...document.querySelectorAll("main :is(a, button, input:not([type=hidden]))")];
// A button's further values may have flipped, as from "pin" to "unpin".
const nameOf = (control) => control.id || control.getAttribute("href") || control.value.split("&")[0];

export function notePlace(control) {
  const index = controls().indexOf(control);
  remember("place", index >= 0 && { page: location.pathname, name: nameOf(control), index });
}

const place = recall("place");
remember("place", null);
if (place?.page === location.pathname) {
  const all = controls();
  const same = [all[place.index], ...all].find((each) => each?.checkVisibility() && nameOf(each) === place.name);
  (same ?? all.slice(0, place.index + 1).findLast((each) => each.checkVisibility()))?.focus();
}
