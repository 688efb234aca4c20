import { createElement as h } from "react";
import * as Aria from "react-aria-components";
import { createRoot } from "react-dom/client";

const values = {};
window.read = () => values;
const input = (slot) => h(Aria.DateInput, { slot }, (segment) => h(Aria.DateSegment, { segment }));
const field = (kind, label, ...inputs) => {
  const onChange = (value) =>
    (values[label] = value?.start ? `${value.start} ${value.end}` : String(value));
  return h(kind, { onChange }, h(Aria.Label, null, label), ...inputs);
};
createRoot(document.getElementById("host")).render([
  field(Aria.DateField, "Due", input()),
  field(Aria.TimeField, "Alarm", input()),
  h(Aria.I18nProvider, { locale: "de-DE" }, field(Aria.DateField, "Beginn", input())),
  field(Aria.DateRangePicker, "Trip", h(Aria.Group, null, input("start"), input("end"))),
]);
