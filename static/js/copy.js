// Copy buttons, which stay hidden without JavaScript.
for (const button of document.querySelectorAll("[data-copy-from]")) {
  const input = document.getElementById(button.dataset.copyFrom);
  button.hidden = false;
  button.addEventListener("click", async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
    } catch {
      // Over plain HTTP, as on a home network, browsers offer only the old way.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = "Copied";
  });
}
