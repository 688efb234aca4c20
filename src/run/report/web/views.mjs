// What the report and the inspector both show.

import { counted, dollars, duration, facts, make, percent, spaced } from "./dom.mjs";
import { sum } from "./story.mjs";

/** @typedef {import("./story.mjs").Data} Data */
/** @typedef {import("./story.mjs").Story} Story */
/** @typedef {import("./story.mjs").Turn} Turn */

const waits = /** @type {const} */ (["model", "page", "engine", "person"]);

/** @type {Record<string, string>} */
const rungs = {
  steps: "A written step names it; no model was asked.",
  recipe: "The recipe of an earlier run names it; no model was asked.",
  caller: "The caller asked for it directly.",
};

/** Worded like the step that would make it. @param {Data} action a history entry or an approval */
export function actionText(action) {
  const text = action.valueName ? `{${action.valueName}}` : action.textSummary;
  const label = action.label ?? action.actionLabel;
  const words = [spaced(action.operation)];
  if (text) words.push(/^\{.*\}$/.test(text) ? text : `“${text}”`);
  if (label && label !== text) {
    if (text) words.push(action.operation === "type" ? "into" : "in");
    words.push(`“${label}”`);
  }
  return words.join(" ");
}

/** @param {Turn} turn @param {Story} story */
export function turnTitle(turn, story) {
  const action = turn.action ?? turn.approvals.at(-1);
  if (action) return actionText(action);
  if (turn.opens) return "open the page";
  return story.outcome ? `end: ${spaced(story.outcome.status)}` : "deciding";
}

/** @param {Data} approval */
export const isRisky = (approval) => approval.risk !== "low" || approval.repeat;

/**
 * A row of the timeline.
 * @param {Turn} turn @param {Story} story
 * @param {boolean} withPerson whether time spent waiting for a person counts
 * @returns {HTMLElement[]}
 */
export function turnRow(turn, story, withPerson) {
  const length = (/** @type {Turn} */ each) => {
    const { person, ...work } = each.times;
    return sum(Object.values(work)) + (withPerson ? person : 0);
  };
  const lengths = story.turns.map(length);
  const total = sum(lengths) || 1;
  const bar = make("span.bar");
  bar.style.paddingLeft = `${(100 * sum(lengths.slice(0, story.turns.indexOf(turn)))) / total}%`;
  const track = make("span.track", bar);
  for (const [wait, ms] of Object.entries(turn.times)) {
    if (!ms || (wait === "person" && !withPerson)) continue;
    const part = bar.appendChild(make(`i.${wait}`));
    part.style.width = `${(100 * ms) / total}cqw`;
    part.title = `${wait}: ${duration(ms)}`;
  }
  const asked = turn.approvals.at(-1);
  const source = (turn.action ?? asked)?.source;
  const refused = asked && !asked.approved && (asked.closedAt || story.outcome);
  const title = make(
    "span.what",
    make("bdi", turnTitle(turn, story)),
    source && make("span.tag", source),
    turn.action?.riskKinds?.length > 0 && make("span.tag.warn", "approved"),
    refused && make("span.tag.bad", turn.action && asked.request ? "not sent" : "not made"),
    turn.uncertain && make("span.tag.bad", "effect uncertain"),
  );
  const time = make("span.time", duration(length(turn)));
  // Errors count the goal's steps, of which one may take several actions, or none.
  const written = story.turns.some((each) => each.writtenStep);
  const number = written ? turn.writtenStep : turn.action?.step;
  return [make("span.number", number ?? "·"), title, time, track];
}

/** The timeline's legend, with the totals. @param {Story} story @param {boolean} withPerson */
export function totalsView(story, withPerson) {
  const calls = story.turns.flatMap((turn) => turn.models);
  const parts = waits.map((wait) => {
    const ms = sum(story.turns.map((turn) => turn.times[wait]));
    const shown = wait !== "person" || (withPerson && ms > 0);
    return shown && make("span", make(`i.${wait}`), `${wait} ${duration(ms)}`);
  });
  const cost = dollars(sum(calls.map((call) => call.costUsd)));
  return make("p.legend", ...parts, make("span", `${counted(calls.length, "request")} · ${cost}`));
}

/** @param {string} title @param {Data[] | undefined} options */
function rankingView(title, options) {
  if (!options?.length) return null;
  const rows = options.map((option) => {
    const row = make("li", make("bdi", option.text), make("b", percent(option.probability)));
    row.style.setProperty("--share", percent(option.probability));
    return row;
  });
  return make("section.ranking", make("h3", title), make("ol", ...rows));
}

/** @param {Data} approval */
export const approvalView = (approval) =>
  facts({
    Target: approval.targetDescription,
    Risk: approval.riskKinds?.join(", "),
    Why: approval.riskReasons,
    Request: approval.request && [
      `${approval.request.method} ${approval.request.url}`,
      ...Object.entries(approval.request.fields).map(([name, value]) => `${name} = ${value}`),
    ],
    Form: approval.formValues,
    Amounts: approval.amounts?.join(", "),
  });

/** @param {Data} approval */
function answeredView(approval) {
  const refusal = approval.answered ? "Declined" : "Not answered";
  const heading = make("h3", approval.approved ? "Approved" : refusal);
  return make("section", heading, approvalView(approval));
}

/** Who chose the turn's action, and why. @param {Turn} turn */
export function decisionView(turn) {
  const source = (turn.action ?? turn.approvals.at(-1) ?? turn.decision)?.source;
  const detail = turn.decision?.detail ?? {};
  const beliefs = [
    detail.done != null && `the goal is reached: ${percent(detail.done)}`,
    detail.risk != null && `the action commits: ${percent(detail.risk)}`,
  ];
  const calls = turn.models.map(
    (call) =>
      `${call.model} (${call.purpose}) · ${duration(call.latencyMs)} · ` +
      `${call.inputTokens} in, ${call.outputTokens} out · ${dollars(call.costUsd)}`,
  );
  const doubt = "It may or may not have taken effect. Check on the site before you repeat it.";
  const closed = turn.approvals.filter(
    (each) => each.closedAt && (isRisky(each) || !each.approved),
  );
  return make(
    "div.decision",
    facts({
      Page: [turn.page?.title, turn.page?.url],
      "Chosen by": source,
      Why: turn.decision?.summary ?? (Object.hasOwn(rungs, source) && rungs[source]),
      Belief: beliefs.filter((each) => each !== false),
      Models: calls,
      Notes: turn.notes,
      Problem: [turn.action?.error, turn.uncertain && doubt],
    }),
    rankingView("Operation", detail.operations),
    rankingView("Target", detail.targets),
    ...closed.map(answeredView),
  );
}

/** @param {Data[]} problems */
function problemsView(problems) {
  if (!problems.length) return null;
  const rows = problems.map(({ text, step, count, stack, body }) =>
    make(
      "li",
      make("bdi", text),
      make("span.tag", step ? `action ${step}` : "on opening"),
      count > 1 && make("span.tag", `${count} times`),
      (stack || body) && make("pre", stack || body),
    ),
  );
  return make("section", make("h3", "Problems, in the page's own words"), make("ul", ...rows));
}

/** How the run ended, and on what evidence. @param {Story} story */
export function outcomeView({ outcome, verification, turns, problems }) {
  const unbacked = outcome?.status === "completed" && !verification?.verified;
  const status = unbacked ? "completion not verified" : (outcome?.status ?? "cut off");
  // A check that was written is quoted; the names of the others say nothing to a reader.
  const checks = (outcome?.checks ?? verification?.deterministicChecks ?? []).map(
    (/** @type {Data} */ { passed, name, detail }) =>
      `${passed ? "✓" : "✗"} ${/\s/.test(name) ? `${name}: ` : ""}${detail}`,
  );
  const evidence = verification?.evidence;
  const probability = verification?.satisfiedProbability;
  const noEnd = outcome ? "" : "The log has no end: the run was killed, or is still going.";
  return make(
    `section.outcome.${status === "completed" ? "good" : "bad"}`,
    make("h2", spaced(status)),
    make("p", outcome?.reason, noEnd),
    facts({
      Line: outcome?.file && outcome.line && `${outcome.file}:${outcome.line}`,
      Next: status !== "completed" && outcome?.next,
      Uncertain: turns.flatMap((turn) =>
        turn.action && turn.uncertain ? actionText(turn.action) : [],
      ),
      Checks: checks,
      Verdict: probability != null && `${spaced(verification?.verdict)}, ${percent(probability)}`,
      Reasons: verification?.reasons?.filter((/** @type {string} */ r) => r !== outcome?.reason),
      "Seen on": [evidence?.title, evidence?.url ?? outcome?.finalUrl],
      Evidence:
        evidence?.textExcerpt &&
        make("details", make("summary", "The page's text"), make("pre", evidence.textExcerpt)),
    }),
    problemsView(problems),
  );
}
