// A new account starts in the browser's own time zone.
document.querySelector("[data-own-time-zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
