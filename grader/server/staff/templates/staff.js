// Keys and running totals. Every page works without this script.
"use strict";

const rounded = (number) => String(Math.round(number * 1e4) / 1e4);

function retotal(form, tick) {
  const points = form.elements.points;
  const within = (number) => rounded(Math.min(Math.max(number, 0), points.dataset.most));
  const ticked = [...form.querySelectorAll("[name=tick]:checked")];
  const total = ticked.reduce((sum, box) => sum + +box.dataset.worth, +points.dataset.start);
  points.placeholder = ticked.length ? within(total) : points.dataset.untouched;
  const typed = Number(points.value.replace(",", "."));
  if (tick && points.value.trim() && Number.isFinite(typed)) {
    points.value = within(typed + (tick.checked ? 1 : -1) * tick.dataset.worth);
  }
}

// Half a mark outlives a change of page, but only for the same group with the same mark.
function keepDraft(form) {
  const { part, group, digest, points, comment } = form.elements;
  const name = [location.pathname, part.value, group.value, digest?.value].join(" ");
  const boxes = [...form.querySelectorAll("[name=tick]")];
  const draft = JSON.parse(sessionStorage.getItem(name));
  if (draft) {
    points.value = draft.points;
    comment.value = draft.comment;
    for (const box of boxes) box.checked = draft.ticks.includes(box.value);
    form.querySelector(".draft").hidden = false;
    form.closest("details")?.setAttribute("open", "");
  }
  form.addEventListener("input", () => {
    const ticks = boxes.filter((box) => box.checked).map((box) => box.value);
    const typed = { points: points.value, comment: comment.value, ticks };
    sessionStorage.setItem(name, JSON.stringify(typed));
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(name));
  // What was begun before a split may be meant for either side.
  for (const button of document.querySelectorAll("button[value^=split]")) {
    button.addEventListener("click", () => sessionStorage.removeItem(name));
  }
  form.addEventListener("reset", () => {
    sessionStorage.removeItem(name);
    location.reload();
  });
}

// Back and Reload ask for the page as it stands: they send no refused form again.
const address = document.querySelector("main").dataset.address;
if (address) history.replaceState(null, "", address + location.hash);

for (const form of document.querySelectorAll("form.marking")) {
  form.addEventListener("input", ({ target }) => target.name === "tick" && retotal(form, target));
  keepDraft(form);
  retotal(form);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button");
  if (control?.dataset.points) {
    control.form.elements.points.value = control.dataset.points;
    control.form.dispatchEvent(new Event("input"));
  }
  if (control?.dataset.confirm && !confirm(control.dataset.confirm)) event.preventDefault();
});

// A second Enter must not send a form again while its answer is on the way.
let sending = false;
document.addEventListener("submit", (event) => {
  if (sending) event.preventDefault();
  sending = true;
  setTimeout(() => (sending = false), 10000);
});
// A page that Back brings from the browser's memory would show marks as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // A key that is held down must not mark one group after another.
  if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (key === "Escape") target.blur();
    if (key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) {
      event.preventDefault();
      target.form.querySelector("[value=mark]")?.click();
    }
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const follows = key === "Enter" && target.matches("a, summary, button:not([data-points])");
  const find = (name) => document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  // Hungarian and Russian layouts have other letters on these keys.
  const control = find(key) ?? (key > "\x7f" && find(event.code.slice(-1).toLowerCase()));
  if (!control || follows) return;
  event.preventDefault();
  if (control.matches("textarea, input:not([type=checkbox])")) {
    control.focus();
    if (control.matches("input")) control.select();
  } else {
    control.click();
  }
});
