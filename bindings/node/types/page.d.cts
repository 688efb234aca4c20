// What a session sees of its page. All of it is the page's own text: treat it as untrusted.

import type { Approval, Download, HistoryEntry, Status } from "./outcome.cjs";

/** Something that a person could operate. Actions name it by `ref`. */
export interface Control {
  ref: string;
  role: string;
  name: string;
  box: { x: number; y: number; width: number; height: number };
  aliases?: string[];
  value?: string;
  inputType?: string;
  context?: string;
  group?: string;
  href?: string;
  form?: string;
  coveredBy?: string;
  options?: { label: string; value: string; selected: boolean; disabled: boolean }[];
  checked?: boolean;
  selected?: boolean;
  expanded?: boolean;
  editable?: boolean;
  disabled?: boolean;
  required?: boolean;
  invalid?: boolean;
  multiple?: boolean;
  focused?: boolean;
  submits?: boolean;
  hasPopup?: boolean;
  revealsOnHover?: boolean;
  inViewport?: boolean;
  moreAbove?: boolean;
  moreBelow?: boolean;
}

export interface Tab {
  id: string;
  url: string;
  title: string;
  active: boolean;
}

export interface Dialog {
  type: string;
  message: string;
}

export interface Notice {
  kind: string;
  text: string;
}

export interface Opened {
  sessionId: string;
  url: string;
  title: string;
  failure?: string;
  notices: Notice[];
}

export interface Observation {
  url: string;
  title: string;
  text: string;
  controls: Control[];
  tabs: Tab[];
  dialog?: Dialog;
  cover?: string;
  failure?: string;
  moreAbove?: boolean;
  moreBelow?: boolean;
}

/** A stretch of the page as Markdown. */
export interface Reading {
  url: string;
  title: string;
  markdown: string;
  total: number;
  nextOffset?: number;
}

export interface ActResult {
  /** Only "done" means that every action was made. */
  result:
    | "done"
    | "stale"
    | "obstructed"
    | "forbidden"
    | "locked"
    | "failed"
    | "uncertain"
    | Status;
  detail: string;
  history: HistoryEntry[];
  url: string;
  title: string;
  tabs: Tab[];
  changes: {
    added?: string[];
    removed?: string[];
    controls?: Control[];
    navigated?: boolean;
    omitted?: number;
  };
  notices: Notice[];
  downloads: Download[];
  auditLogPath: string;
  dialog?: Dialog;
  pendingAction?: Approval;
}
