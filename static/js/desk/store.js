// What this browser remembers about the campaign. Without storage, as in some private windows, it forgets.
export const campaignUrl = document.getElementById("arrivals").dataset.campaign;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(campaignUrl + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value) localStorage.setItem(campaignUrl + name, JSON.stringify(value));
    else localStorage.removeItem(campaignUrl + name);
  } catch {}
}

try {
  localStorage.setItem("last-campaign", campaignUrl); // for offline.js
} catch {}
