// A run as a row of turns, read alike from an audit log's records and from live events.

/** @typedef {Record<string, any>} Data JSON as docs/api.md and docs/audit-log.md describe it */

/** One action with all that led to it; or the opening of the page; or the end of the run. */
export class Turn {
  /** @param {number} start @param {Data | undefined} page */
  constructor(start, page) {
    this.start = this.end = start;
    /** The page that the action was chosen on. */
    this.page = page;
    this.opens = false;
    /** @type {number | undefined} the step of the goal that the action is for */
    this.writtenStep = undefined;
    /** @type {Data | undefined} */
    this.decision = undefined;
    /** @type {Data | undefined} the history entry */
    this.action = undefined;
    /** @type {Data[]} */
    this.models = [];
    /** @type {Data[]} */
    this.approvals = [];
    /** @type {string[]} */
    this.notes = [];
    /** The page afterwards, as a JPEG in base64. */
    this.image = "";
  }

  get uncertain() {
    return Boolean(this.action && this.action.executionPhase !== "observed");
  }

  /** Milliseconds, by who was waited for. */
  get times() {
    const model = sum(this.models.map((call) => call.latencyMs));
    const person = sum(this.approvals.map((each) => (each.closedAt ?? this.end) - each.createdAt));
    const acting = this.action ? this.end - this.action.startedAt : 0;
    const page = this.opens ? this.end - this.start : acting;
    const engine = Math.max(0, this.end - this.start - model - person - page);
    return { engine, model, person, page };
  }
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + (Number(each) || 0), 0);

export class Story {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Data} `goal`, `startUrl`, `runId` and `mode`, as far as they are known */
  task = {};
  /** @type {Data | undefined} the latest observation */
  page;
  /** @type {Data | undefined} */
  verification;
  /** @type {Data[]} console errors and failed requests */
  problems = [];
  /** @type {Data | undefined} absent while the run goes on, and if it was killed */
  outcome;
  /** @type {Data | undefined} one decision can lead to several actions */
  #decision;
  #turnIsOver = true;

  /** The approval that waits for an answer. */
  get question() {
    const latest = this.turns.at(-1)?.approvals.at(-1);
    return latest && !latest.closedAt && !this.outcome ? latest : undefined;
  }

  /** @param {Data} record */
  add(record) {
    if (this.#turnIsOver) {
      const last = this.turns.at(-1);
      const fresh = new Turn(last?.end ?? record.timestamp, this.page);
      fresh.opens = !last;
      this.turns.push(fresh);
      this.#turnIsOver = false;
    }
    const turn = this.turns[this.turns.length - 1];
    turn.end = Math.max(turn.end, record.timestamp);
    turn.writtenStep = record.writtenStep ?? turn.writtenStep;
    this.#take(record, turn);
  }

  /** @param {Data} record @param {Turn} turn */
  #take(record, turn) {
    switch (record.type) {
      case "run_start":
      case "config":
      case "started":
        return Object.assign(this.task, record);
      case "observation":
      case "observed":
        this.page = record;
        this.#turnIsOver = turn.opens;
        // An event does not say when an action begins, but its approval has come by then.
        if (!turn.action && !turn.approvals.at(-1)?.closedAt) turn.page = record;
        return;
      case "model":
        return turn.models.push(record);
      case "decision":
      case "decided":
        return (turn.decision = this.#decision = record);
      case "approval":
        return this.#ask(record, turn);
      case "answered": {
        const asked = turn.approvals.find((each) => each.approvalId === record.approvalId);
        return Object.assign(asked ?? {}, record, { answered: true, closedAt: record.timestamp });
      }
      case "risk":
        return turn.notes.push(`Risky: ${record.riskReasons}. Approved by ${record.approvedBy}.`);
      case "execution":
        return this.#act(record, turn);
      case "execution_phase":
        // The action's own record says how it went.
        if (!turn.action) return;
        turn.image = record.image ?? "";
        return (this.#turnIsOver = record.phase !== "dispatched");
      case "step":
        this.#turnIsOver = true;
        return this.#act(record.entry, turn);
      case "stale":
        return turn.notes.push(`Refused as ${record.result}: ${record.detail}`);
      case "fallback_start":
      case "fallback_end":
      case "handover":
        return turn.notes.push(`${record.to} takes over from ${record.from}: ${record.reason}`);
      case "note":
        return turn.notes.push(record.text);
      case "problem":
        return this.problems.push(record);
      case "verification":
        return (this.verification = record.verification ?? record);
      case "run_end":
        return (this.outcome = record);
      case "finished":
        this.verification = record.result?.verification;
        this.problems = record.result?.problems ?? [];
        this.outcome = record.result ?? { status: "error", reason: record.error.message };
    }
  }

  /** An event asks; a record in the log has the answer too. @param {Data} record @param {Turn} turn */
  #ask(record, turn) {
    turn.approvals.push({ ...(record.approval ?? { ...record, closedAt: record.timestamp }) });
    turn.page = this.page;
    this.#credit(turn, (record.approval ?? record).source);
  }

  /** @param {Data} entry @param {Turn} turn */
  #act(entry, turn) {
    turn.action = { ...entry };
    this.#credit(turn, entry.source);
  }

  /** @param {Turn} turn @param {string} source */
  #credit(turn, source) {
    if (this.#decision?.source === source) turn.decision ??= this.#decision;
  }
}
