// The inspector's views of one observation.

import { make, picture } from "../../../src/run/report/web/dom.mjs";

/** @typedef {import("../../../src/run/report/web/story.mjs").Data} Observed an `observed` event */

const maxRows = 1000;
const states = ["checked", "selected", "expanded", "focused", "required", "invalid", "disabled"];

/** @param {Observed | undefined} page @returns {Observed[]} */
const controlsOf = (page) => page?.observation?.controls.slice(0, maxRows) ?? [];

/** @param {HTMLElement} element @param {string} ref @param {string | undefined} target */
function marked(element, ref, target) {
  element.dataset.ref = ref;
  element.classList.toggle("target", ref === target);
  return element;
}

/**
 * The screenshot, with a numbered box on each control.
 * @param {Observed} page @param {string | undefined} target the ref of the control acted on
 */
export function stageView(page, target) {
  const dialog = page.observation?.dialog;
  if (dialog) return make("p.empty", `A dialog (${dialog.type}) is open: ${dialog.message}`);
  if (!page.screenshot) return make("p.empty", "There is no picture of this page.");
  const image = picture(page.screenshot, `The page “${page.title}”`);
  const frame = make("div.frame", image);
  image.addEventListener("load", () => {
    const { naturalWidth: width, naturalHeight: height } = image;
    /** @param {HTMLElement} outline @param {Observed} box */
    const place = (outline, box) => {
      Object.assign(frame.appendChild(outline).style, {
        left: `${(100 * box.x) / width}%`,
        top: `${(100 * box.y) / height}%`,
        width: `${(100 * box.width) / width}%`,
        height: `${(100 * box.height) / height}%`,
      });
    };
    controlsOf(page).forEach(({ ref, role, name, box, inViewport }, index) => {
      if (!inViewport) return;
      const outline = marked(make("span.box", make("b", index + 1)), ref, target);
      outline.title = `${role} “${name}”`;
      place(outline, box);
    });
    // Plain text is no control, so only the engine's aim tells where it is.
    if (target && page.target && !frame.querySelector(".target")) {
      place(make("span.box.target"), page.target);
    }
  });
  return frame;
}

/** @param {Observed | undefined} page @param {string | undefined} target */
export function controlsView(page, target) {
  const rows = controlsOf(page).map((control, index) => {
    const state = states.filter((name) => control[name]);
    if (control.coveredBy) state.push("covered");
    if (!control.inViewport) state.push("out of view");
    const cells = [index + 1, control.role, control.name, control.value, state.join(", ")];
    const row = make("tr", ...cells.map((cell) => make("td", cell)));
    row.title = control.context ?? "";
    return marked(row, control.ref, target);
  });
  const head = make("tr", ...["#", "Role", "Name", "Value", "State"].map((n) => make("th", n)));
  const more = (page?.controlCount ?? 0) - rows.length;
  return make("table", more > 0 && make("caption", `${more} more are not listed`), head, ...rows);
}

/** Lights a control's box and its row together. @param {Event} event */
export function highlight({ target }) {
  const ref = target instanceof Element && target.closest("[data-ref]")?.getAttribute("data-ref");
  for (const each of document.querySelectorAll("[data-ref]")) {
    each.classList.toggle("lit", each.getAttribute("data-ref") === ref);
  }
}
