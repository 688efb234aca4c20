/// <reference lib="esnext.disposable" />

import type { ActResult, Action, Approval, EngineOptions, ErrorKind } from "./types.cjs";
import type { Observation, Opened, Outcome, ReadOptions, Reading } from "./types.cjs";
import type { Batch, BatchResult, RunEvent, Task, TaskOptions } from "./types.cjs";

export type * from "./types.cjs";

export type ApprovalHandler = (approval: Approval) => boolean | Promise<boolean>;

export interface Handlers {
  /** Answers each question about a risky action. Without it, such an action stops the run. */
  onApproval?: ApprovalHandler;
  onEvent?: (event: RunEvent) => unknown;
}

export interface Abortable {
  /** Cancels the call. A task that has started still gives its outcome, as "cancelled". */
  signal?: AbortSignal;
}

export interface CallOptions extends Handlers, Abortable {}

export type Watching = Omit<CallOptions, "onApproval">;

export interface ScreenshotOptions {
  format?: "png" | "jpeg";
}

/** A call that failed. A task that fails throws nothing: its outcome says what happened. */
export class JevbridgeError extends Error {
  readonly kind: ErrorKind;
}

/** A task under way. It keeps the process alive until it has finished. */
export interface Run<Result = Outcome> extends AsyncIterable<RunEvent> {
  /** The unread events as they happen, up to and including "finished". */
  events(): AsyncGenerator<RunEvent, void>;
  wait(): Promise<Result>;
  /** Waits for the result, calling the handlers. If one throws, cancels. */
  follow(handlers: Handlers): Promise<Result>;
  /** Answers an "approval" event. Throws if it is unknown, answered or expired. */
  approve(approvalId: string, approved?: boolean): void;
  /** Asks the run to stop, and returns at once. */
  cancel(): void;
}

/** Open tabs under direct control. Its actions pass the same checks as a task's. */
export interface Session extends AsyncDisposable {
  readonly id: string;
  readonly opened: Opened;
  observe(options?: Abortable): Promise<Observation>;
  read(options?: ReadOptions & Abortable): Promise<Reading>;
  screenshot(options?: ScreenshotOptions & Abortable): Promise<Uint8Array>;
  /** Makes actions in order, and stops at the first that is not done. */
  act(actions: Action | Action[], options?: TaskOptions & CallOptions): Promise<ActResult>;
  /** As `Engine.start`, from the page that is open. */
  start(task: Task & Abortable): Run;
  /** As `Engine.runTask`, from the page that is open. */
  runTask(task: Task & CallOptions): Promise<Outcome>;
  close(): Promise<void>;
}

/** Owns the browsers, and serves any number of runs at once. Idle, it lets the process end. */
export class Engine implements AsyncDisposable {
  constructor(options?: EngineOptions);
  readonly closed: boolean;
  /** Starts a task and returns at once. To answer approvals, set `askApproval`. */
  start(task: Task & Abortable): Run;
  runTask(task: Task & CallOptions): Promise<Outcome>;
  /** Opens a page in a session, which has its own tabs and cookies. */
  open(options: TaskOptions & { url: string | URL } & Abortable): Promise<Session>;
  /** Runs many tasks. Each outcome is an event, and is in the result. See docs/batch.md. */
  runBatch(batch: Batch & Watching): Promise<BatchResult>;
  /** An audit log as one page of HTML. */
  report(auditLogPath: string): Promise<string>;
  /** Any request of docs/api.md. */
  request(method: string, params?: Record<string, unknown> & CallOptions): Promise<unknown>;
  /** Cancels what is still running and closes the browsers. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

/** Runs one task in a browser of its own. For several tasks, an `Engine` is faster. */
export function runTask(task: Task & CallOptions): Promise<Outcome>;
