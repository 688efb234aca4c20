// The type-ahead, dropdown and calendar of the test sites.

const DEBOUNCE_MS = 150;

for (const widget of document.querySelectorAll(".widget")) {
  const [input, hidden] = widget.querySelectorAll("input");
  const popup = widget.querySelector(".popup");
  const show = (open) => {
    popup.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
  };
  const commit = (text) => {
    input.value = text;
    if (hidden) hidden.value = text;
    show(false);
  };
  document.addEventListener("pointerdown", (event) => {
    if (!widget.contains(event.target)) show(false);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show(false);
  });
  popup.addEventListener("click", (event) => {
    if (event.target.role === "option") commit(event.target.textContent);
  });
  if (input.readOnly) input.addEventListener("click", () => show(popup.hidden));
  if (widget.dataset.suggest) suggest(widget.dataset.suggest, input, hidden, popup, show);
  if (widget.dataset.calendar) drawMonth(new Date(widget.dataset.calendar), popup, commit);
}

function suggest(source, input, hidden, popup, show) {
  let timer;
  input.addEventListener("input", () => {
    hidden.value = "";
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const response = await fetch(`${source}?q=${encodeURIComponent(input.value)}`);
      const options = (await response.json()).map((textContent) =>
        Object.assign(document.createElement("div"), { role: "option", textContent }),
      );
      popup.replaceChildren(...options);
      show(options.length > 0);
    }, DEBOUNCE_MS);
  });
}

function drawMonth(first, popup, commit) {
  const spell = (date, parts) => date.toLocaleDateString("en-US", { timeZone: "UTC", ...parts });
  const dayOf = (months, day) =>
    new Date(Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + months, day));
  const button = (textContent, ariaLabel, onclick) =>
    Object.assign(document.createElement("button"), {
      type: "button",
      textContent,
      ariaLabel,
      onclick,
    });

  const heading = document.createElement("div");
  heading.append(
    button("‹", "Previous month", () => drawMonth(dayOf(-1, 1), popup, commit)),
    spell(first, { month: "long", year: "numeric" }),
    button("›", "Next month", () => drawMonth(dayOf(1, 1), popup, commit)),
  );
  popup.replaceChildren(heading);
  for (let day = 1; day <= dayOf(1, 0).getUTCDate(); day++) {
    const date = dayOf(0, day);
    const label = spell(date, { dateStyle: "long" });
    popup.append(button(day, label, () => commit(date.toISOString().slice(0, 10))));
  }
}
