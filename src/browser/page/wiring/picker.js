// CDP can answer the chooser of a file input, but not that of `showOpenFilePicker`. So while a file
// is on offer, the one opens the other.

import { OFFER } from "./protocol.js";

const OFFER_MS = 5000;

/** @param {File} file */
function handleOf(file) {
  const handle = {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    isSameEntry: async (/** @type {unknown} */ other) => other === handle,
    queryPermission: async ({ mode = "read" } = {}) => (mode === "read" ? "granted" : "denied"),
    requestPermission: (options = {}) => handle.queryPermission(options),
    createWritable: () => Promise.reject(new DOMException("Read only.", "NotAllowedError")),
  };
  return Object.setPrototypeOf(handle, FileSystemFileHandle.prototype);
}

export function standInForPicker() {
  const picker = Reflect.get(window, "showOpenFilePicker");
  if (!picker) return;
  let until = 0;
  performance.addEventListener(OFFER, () => (until = performance.now() + OFFER_MS));
  const standIn = new Proxy(picker, {
    apply(original, self, args) {
      if (performance.now() > until) return Reflect.apply(original, self, args);
      until = 0;
      return new Promise((resolve) => {
        const input = document.createElement("input");
        input.type = "file";
        input.onchange = () => resolve(Array.from(input.files ?? [], handleOf));
        input.click();
      });
    },
  });
  Reflect.set(window, "showOpenFilePicker", standIn);
}
