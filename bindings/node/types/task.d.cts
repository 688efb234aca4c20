// What a caller asks for. docs/tasks.md explains each key.

// prettier-ignore
export type RiskKind =
  | "purchase" | "delete" | "send" | "terms" | "account" | "write" | "script" | "offsite";

// prettier-ignore
export type VerifierType =
  | "url_contains" | "url_matches" | "text_contains" | "text_absent" | "element_exists"
  | "element_gone" | "value_equals" | "element_value_equals" | "checked" | "downloaded";

// prettier-ignore
export type Operation =
  | "click" | "double_click" | "right_click" | "hover" | "type" | "select" | "check" | "uncheck"
  | "press" | "scroll" | "drag" | "upload" | "wait" | "back" | "forward" | "reload" | "navigate"
  | "accept_dialog" | "dismiss_dialog" | "new_tab" | "switch_tab" | "close_tab" | "script"
  | "expand" | "collapse";

/** A check of the final page; which keys apply depends on `type`. */
export interface Verifier {
  type: VerifierType;
  text?: string;
  pattern?: string;
  role?: string;
  name?: string;
  ref?: string;
  value?: string;
  state?: boolean;
  min?: number;
}

export interface TaskOptions {
  name?: string;
  values?: Record<string, string | number | boolean>;
  secrets?: Record<string, { value: string; domains: string[] }>;
  files?: Record<string, string>;
  verifiers?: Verifier[];
  requireAction?: boolean;
  /** The JSON Schema of the data to bring back. */
  extract?: object;
  recipe?: string;
  mode?: "hybrid" | "fast" | "agent" | "pi" | "steps";
  suppliedTextOnly?: boolean;
  review?: boolean;
  /** No write leaves, and nothing can approve one. */
  readOnly?: boolean;
  allowRisky?: boolean | RiskKind[];
  askApproval?: boolean;
  approvalTimeoutMs?: number;
  allowedDomains?: string[];
  prohibitedDomains?: string[];
  untrustedCaller?: boolean;
  proxy?: string;
  proxyBypass?: string[];
  hostMappings?: Record<string, string>;
  caCert?: string;
  ignoreHttpsErrors?: boolean;
  maxSteps?: number;
  timeoutMs?: number;
  maxCostUsd?: number;
  stepTimeoutMs?: number;
  record?: boolean;
  trace?: boolean;
  profile?: string;
  storageState?: string;
  saveStorageState?: string;
  cookieGrant?: string;
  downloadDir?: string;
  viewport?: { width: number; height: number };
  locale?: string;
  sessionId?: string;
  keepSession?: boolean;
}

export interface Task extends TaskOptions {
  /** Needed unless the task goes on in a session. */
  url?: string | URL;
  goal?: string;
}

/** CSS pixels from the top left of the viewport. */
export interface Point {
  x: number;
  y: number;
}

/** One thing to do to a page; docs/api.md says which operation takes which keys. */
export interface Action {
  operation: Operation;
  ref?: string;
  at?: Point;
  text?: string;
  valueName?: string;
  toRef?: string;
  to?: Point;
  deltaX?: number;
  deltaY?: number;
  css?: string;
  modifiers?: string;
  holdMs?: number;
  append?: boolean;
  deselect?: boolean;
  timeoutMs?: number;
}

export interface EngineOptions {
  /** By the names in docs/settings.md. These beat every other source. */
  settings?: Record<string, string>;
  /** Read instead of the process's environment. */
  environment?: Record<string, string | undefined>;
  dotenv?: string;
}
