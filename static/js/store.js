// What this browser remembers, for each campaign. Without storage, as in some private windows, it forgets.
export const campaignUrl = document.getElementById("arrivals")?.dataset.campaign ?? "";
export const SITE_WIDE = "";

export function recall(name, scope = campaignUrl) {
  try {
    return JSON.parse(localStorage.getItem(scope + name));
  } catch {
    return null;
  }
}

export function remember(name, value, scope = campaignUrl) {
  try {
    if (value) localStorage.setItem(scope + name, JSON.stringify(value));
    else localStorage.removeItem(scope + name);
  } catch {}
}

if (campaignUrl) remember("last-campaign", campaignUrl, SITE_WIDE); // for offline.js
