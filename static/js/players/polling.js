// Polls once a second while the tab is in view, for as long as the server lets this player in.
import { cookie } from "../store.js";

export const PAUSE_MS = 1000;

// `poll` returns the server's answer, if it asked.
export function keepPolling(poll) {
  // Signing in again, in any tab, changes the token.
  let signedOutToken = null;

  async function tick() {
    const token = cookie("csrftoken");
    let answer;
    try {
      if (!document.hidden && token !== signedOutToken) answer = await poll();
    } finally {
      if (answer?.status === 401) signedOutToken = token;
      if (answer?.problem !== 404) setTimeout(tick, PAUSE_MS);
    }
  }
  setTimeout(tick, PAUSE_MS);
}
