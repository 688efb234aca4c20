import { byId, facts, fill, make, picture } from "./dom.mjs";
import { Story } from "./story.mjs";
import { decisionView, isRisky, outcomeView, totalsView, turnRow, turnTitle } from "./views.mjs";

const { records, faults } = JSON.parse(byId("data").textContent ?? "");
const story = new Story();
for (const record of records) story.add(record);

/** @param {import("./story.mjs").Turn} turn */
function turnView(turn) {
  const image = turn.image && picture(turn.image, `The page after: ${turnTitle(turn, story)}`);
  const summary = make("summary.turn", ...turnRow(turn, story, true));
  const details = make("details", summary, make("div.more", decisionView(turn), image));
  const open = Boolean(image) || turn.uncertain || turn.approvals.some(isRisky);
  details.toggleAttribute("open", open);
  return details;
}

const { goal, startUrl, mode, runId } = story.task;
fill(
  byId("report"),
  make(
    "section.card",
    facts({
      Goal: goal,
      Start: startUrl,
      Mode: mode,
      Began: new Date(records[0].timestamp).toLocaleString(),
      Run: runId,
      "Log faults": faults,
    }),
  ),
  outcomeView(story),
  story.outcome?.image &&
    make("section.card", make("h2", "The page at the end"), picture(story.outcome.image, "")),
  make(
    "section.card",
    make("h2", "Timeline"),
    totalsView(story, true),
    ...story.turns.map(turnView),
  ),
);
