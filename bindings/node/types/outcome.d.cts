// How a task went. docs/api.md explains each key; times are epoch milliseconds.

import type { Operation, RiskKind } from "./task.cjs";

// prettier-ignore
export type Status =
  | "completed" | "unverified" | "needs_values" | "ambiguous" | "blocked" | "stalled" | "step_limit"
  | "timeout" | "cost_limit" | "cancelled" | "stopped_by_approval" | "error";
export type ErrorKind = "usage" | "environment" | "runtime" | "timeout" | "cancelled";
export type Source = "recipe" | "steps" | "jev" | "agent" | "caller";
export type Phase = "dispatch_started" | "dispatched" | "effect_uncertain" | "observed";

/** A request that an action caused and that may change something. */
export interface Write {
  method: string;
  url: string;
  /** The HTTP status of its answer; 0 without one. */
  status: number;
}

/** An action that reached the browser. */
export interface HistoryEntry {
  step: number;
  source: Source;
  operation: Operation;
  kind: string;
  actionId: string;
  role: string;
  label: string;
  context?: string;
  url: string;
  textSummary?: string;
  valueName?: string;
  risk: string;
  riskKinds: RiskKind[];
  approved?: boolean;
  confidence?: number;
  probability?: number;
  pageChanged?: boolean;
  fingerprintBefore: string;
  fingerprintAfter?: string;
  startedAt: number;
  finishedAt: number;
  effectUncertain: boolean;
  executionPhase: Phase;
  phases: { phase: Phase; detail: string; effectPossible: boolean; at: number }[];
  writes: Write[];
  error?: string;
  screenshot?: string;
}

export interface Evidence {
  url: string;
  title: string;
  fingerprint: string;
  textExcerpt: string;
  observedAt: number;
}

export interface Verification {
  verified: boolean;
  verdict: "NOT_RUN" | "SATISFIED" | "NOT_SATISFIED" | "INSUFFICIENT_EVIDENCE";
  confidence: number;
  satisfiedProbability?: number;
  reasons: string[];
  evidence?: Evidence;
  deterministicChecks: { name: string; passed: boolean; detail: string }[];
}

export interface Usage {
  steps: number;
  jevSteps: number;
  piSteps: number;
  elapsedMs: number;
  costUsd: number;
  modelRequests: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Budget {
  limits: { maxSteps: number; timeoutMs: number; maxCostUsd: number };
  used: Usage;
  remaining: { steps: number; timeMs: number; costUsd: number };
  exhausted: Status | null;
}

export interface Download {
  name: string;
  path: string;
  url: string;
  bytes: number;
}

/** The field that lacks a value, or one of several candidates. */
export interface Mention {
  ref: string;
  role: string;
  name: string;
  context: string;
}

/** A request that waits for approval, less its secrets. */
export interface HeldRequest {
  method: string;
  url: string;
  fields: Record<string, string>;
}

/** A question for a person about one action. */
export interface Approval {
  approvalId: string;
  createdAt: number;
  expiresAt: number;
  source: Source;
  operation: Operation;
  ref: string;
  actionLabel: string;
  targetDescription: string;
  textSummary?: string;
  url: string;
  risk: string;
  riskKinds: RiskKind[];
  riskReasons: string[];
  formValues: string[];
  amounts: string[];
  repeat: boolean;
  request?: HeldRequest;
}

export interface Outcome {
  /** Only "completed" means that the goal was verified. */
  status: Status;
  reason: string;
  next: string;
  name?: string;
  runId: string;
  goal: string;
  startUrl: string;
  finalUrl: string;
  title: string;
  steps: number;
  jevSteps: number;
  piFallbacks: number;
  history: HistoryEntry[];
  uncertainActions: HistoryEntry[];
  verification: Verification;
  fallbackReasons: string[];
  downloads: Download[];
  data?: unknown;
  field?: Mention;
  candidates?: Mention[];
  pendingAction?: Approval;
  durationMs: number;
  budget: Budget;
  auditLogPath: string;
  notes: string[];
  sessionId?: string;
  error?: string;
  errorKind?: ErrorKind;
}

export interface ModelEvent {
  type: "model";
  purpose: string;
  model: string;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  latencyMs: number;
  request?: unknown;
}

export interface FinishedEvent {
  type: "finished";
  result?: unknown;
  error?: { kind: ErrorKind; message: string };
}

export type RunEvent =
  | {
      type: "started";
      runId: string;
      goal: string;
      startUrl: string;
      sessionId: string;
      auditLogPath: string;
    }
  | {
      type: "observed";
      url: string;
      title: string;
      controlCount: number;
      observation?: unknown;
      screenshot?: string;
    }
  | ModelEvent
  | { type: "decided"; source: Source; summary: string; detail: unknown }
  | { type: "approval"; approval: Approval }
  | { type: "step"; entry: HistoryEntry }
  | { type: "handover"; from: Source; to: Source; cause: string; reason: string }
  | { type: "verification"; verification: Verification }
  | { type: "note"; text: string }
  | FinishedEvent;
