// The dice tray's buttons build the expression: d6, 2d6, 2d6+d8, 2d6+d8+1.

function withDie(expression, die) {
  const last = new RegExp(`(^|\\+)(\\d*)${die}$`);
  if (last.test(expression)) return expression.replace(last, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`);
  return [expression, die].filter(Boolean).join("+");
}

function withNumber(expression, number) {
  const [, dice, old = 0] = expression.match(/^(.*?)([-+]\d+)?$/);
  const sum = Number(old) + number;
  return dice + (sum > 0 ? `+${sum}` : sum || "");
}

// The buttons wait for this script, which comes after the dialog, so that no tap is lost.
function enable() {
  for (const button of document.querySelectorAll("#tray button")) button.disabled = false;
}
enable();
document.addEventListener("htmx:afterSwap", enable);

document.addEventListener("click", (event) => {
  const { addDie, addNumber, clear } = event.target.dataset;
  if (!addDie && !addNumber && clear === undefined) return;
  const input = document.getElementById("expression");
  input.value = addDie ? withDie(input.value, addDie) : addNumber ? withNumber(input.value, Number(addNumber)) : "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
