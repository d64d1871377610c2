// What every page of a signed-in player needs: drafts, the outbox, menus that close, and the offline page.
import "./drafts.js";
import { deliverInPassing } from "./courier.js";
import { waiting } from "./outbox.js";
import { campaignUrl } from "./store.js";

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    const summary = menu.querySelector("summary");
    if (menu.querySelector("input:focus")) summary.focus();
    if (!summary.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

for (const campaign of new Set(waiting().map((item) => item.campaign))) if (campaign !== campaignUrl) deliverInPassing(campaign);
// Browsers offer service workers only over HTTPS and on localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
