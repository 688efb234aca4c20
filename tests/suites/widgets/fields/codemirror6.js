import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

const host = document.getElementById("host");
host.before("Script");
const extensions = [lineNumbers(), closeBrackets(), keymap.of(defaultKeymap)];
const view = new EditorView({ doc: window.OLD, extensions, parent: host });
window.read = () => view.state.doc.toString();
