import { DateField, LocalizationProvider, TimeField } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";

const values = {};
window.read = () => values;
const field = (kind, label, format) =>
  h(kind, { label, onChange: (value) => (values[label] = value?.format(format)) });
createRoot(document.getElementById("host")).render(
  h(
    LocalizationProvider,
    { dateAdapter: AdapterDayjs },
    field(DateField, "Due", "YYYY-MM-DD"),
    field(TimeField, "Alarm", "HH:mm:00"),
  ),
);
