// Says that a file is on its way, since neither an upload nor a download changes the page at once.

const LARGEST = 200 * 2 ** 20;

for (const form of document.querySelectorAll("[data-download]")) {
  const status = form.querySelector("[role=status]");
  form.addEventListener("submit", () => {
    status.textContent = "On its way. Your browser’s downloads show how far it has come.";
  });
  form.addEventListener("change", () => (status.textContent = ""));
}

for (const form of document.querySelectorAll("[data-upload]")) {
  const input = form.querySelector("[type=file]");
  const status = form.querySelector("[role=status]");
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > LARGEST;
    input.setCustomValidity(tooLarge ? "The file is too large: the limit is 200 MB." : "");
    if (input.files.length) form.requestSubmit();
  });
  form.addEventListener("submit", () => (status.textContent = status.dataset.sending));
}
