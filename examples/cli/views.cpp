#include "cli/views.hpp"

#include <algorithm>

#include "common/wording.hpp"

namespace jevbridge::app {
namespace {

constexpr std::size_t factColumn = 13;

void fact(Terminal& terminal, const std::string& label, const std::string& text,
          Style style = Style::plain) {
  if (!text.empty()) terminal.row({{"  " + label, Style::dim}}, factColumn, {{text, style}});
}

void facts(Terminal& terminal, std::string label, const std::vector<std::string>& texts,
           Style style = Style::plain) {
  for (const std::string& text : texts) fact(terminal, std::exchange(label, ""), text, style);
}

std::string totals(const json::object& outcome) {
  const json::object& used = objectAt(objectAt(outcome, "budget"), "used");
  const std::string models = numberAt(used, "modelRequests") == 0
                                 ? "no model"
                                 : counted(numberAt(used, "modelRequests"), "model request") +
                                       " · " + dollars(numberAt(used, "costUsd"));
  return fmt::format("  {} · {} · {}", counted(numberAt(outcome, "steps"), "action"),
                     duration(numberAt(outcome, "durationMs")), models);
}

Span headline(const std::string& status) {
  if (status == "completed") return {"✓ completed", Style::good};
  const bool chosen = status == "cancelled" || status == "stopped_by_approval";
  return chosen ? Span{"■ " + status, Style::warning} : Span{"✗ " + status, Style::bad};
}

void showEvidence(Terminal& terminal, const json::object& outcome) {
  const std::string reason = stringAt(outcome, "reason");
  const json::object& verification = objectAt(outcome, "verification");
  std::vector<std::string> failed;
  for (const auto& item : arrayAt(verification, "deterministicChecks")) {
    const std::string detail = stringAt(item.as_object(), "detail");
    if (flagAt(item.as_object(), "passed") || contains(reason, detail)) continue;
    failed.push_back(stringAt(item.as_object(), "name") + ": " + detail);
  }
  facts(terminal, "failed", failed);
  if (outcome.contains("field")) fact(terminal, "field", mentionText(objectAt(outcome, "field")));
  const auto choices = describedAt(outcome, "candidates", mentionText);
  const auto isInReason = [&](const std::string& choice) { return contains(reason, choice); };
  if (!std::ranges::all_of(choices, isInReason)) facts(terminal, "choices", choices);
  facts(terminal, "uncertain", describedAt(outcome, "uncertainActions", actionText),
        Style::warning);
}

void showData(Terminal& terminal, const json::value& data) {
  constexpr std::size_t mostBytes = 1000;
  constexpr std::size_t mostRows = 10;
  const std::string whole = jsonText(data);
  if (whole.size() <= mostBytes || !data.is_object()) return fact(terminal, "data", whole);
  std::vector<std::string> lines;
  for (const auto& [name, value] : data.get_object()) {
    const json::array* rows = value.if_array();
    const std::string text =
        rows ? counted(static_cast<double>(rows->size()), "row") : jsonText(value);
    lines.push_back(fmt::format("{}: {}", std::string_view(name), text));
    for (std::size_t at = 0; rows && at < std::min(rows->size(), mostRows); ++at) {
      lines.push_back("  " + jsonText((*rows)[at]));
    }
    if (rows && rows->size() > mostRows) lines.emplace_back("  … --csv FILE or --json gives all");
  }
  facts(terminal, "data", lines);
}

void showSeen(Terminal& terminal, const json::object& outcome) {
  showEvidence(terminal, outcome);
  fact(terminal, "title", shortened(stringAt(outcome, "title"), 200));
  fact(terminal, "page", stringAt(outcome, "finalUrl"));
  facts(terminal, "problems", problemLines(outcome));
}

}  // namespace

void showTest(Terminal& terminal, const json::object& outcome) {
  const bool passed = stringAt(outcome, "status") == "completed";
  terminal.row({passed ? Span{"✓ ", Style::good} : Span{"✗ ", Style::bad}}, 2,
               {{stringAt(outcome, "name"), passed ? Style::plain : Style::bold},
                {"  " + duration(numberAt(outcome, "durationMs")), Style::dim}});
  if (passed) return;
  terminal.row({}, 2, {{placedReason(outcome)}});
  showSeen(terminal, outcome);
  fact(terminal, "report", stringAt(outcome, "report"));
  fact(terminal, "next", stringAt(outcome, "next"));
}

void showStep(Terminal& terminal, const json::object& entry) {
  std::string aside = duration(numberAt(entry, "finishedAt") - numberAt(entry, "startedAt"));
  if (stringAt(entry, "source") != "steps") aside = stringAt(entry, "source") + " · " + aside;
  if (flagAt(entry, "approved")) aside = "approved · " + aside;
  Spans body = {{actionText(entry)}, {"  " + aside, Style::dim}};
  if (flagAt(entry, "effectUncertain")) body.push_back({"  effect uncertain", Style::warning});
  if (entry.contains("error")) body.push_back({"  " + stringAt(entry, "error"), Style::bad});
  terminal.row({{fmt::format("{:>3}", numberAt(entry, "step")), Style::dim}}, 5, body);
}

void showApproval(Terminal& terminal, const json::object& approval) {
  const std::vector<std::string> kinds = textsAt(approval, "riskKinds");
  terminal.line();
  terminal.line({{"? Approval needed", Style::warning},
                 {kinds.empty() ? "" : fmt::format(": {}", fmt::join(kinds, ", ")), Style::bold}});
  const std::string target = stringAt(approval, "targetDescription");
  fact(terminal, "action", spaced(stringAt(approval, "operation")) + " " + target, Style::bold);
  fact(terminal, "text", stringAt(approval, "textSummary"));
  fact(terminal, "page", stringAt(approval, "url"));
  facts(terminal, "request", requestLines(approval));
  facts(terminal, "form", textsAt(approval, "formValues"));
  fact(terminal, "amounts", fmt::to_string(fmt::join(textsAt(approval, "amounts"), ", ")));
  facts(terminal, "why", textsAt(approval, "riskReasons"));
  fact(terminal, "chosen by", stringAt(approval, "source"));
  if (flagAt(approval, "repeat")) {
    fact(terminal, "careful", "this was already done once in this run", Style::bad);
  }
}

void showOutcome(Terminal& terminal, const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  terminal.line();
  terminal.line({headline(status), {totals(outcome), Style::dim}});
  terminal.row({}, 2, {{placedReason(outcome)}});
  terminal.line();
  fact(terminal, "answer", stringAt(outcome, "answer"), Style::bold);
  showSeen(terminal, outcome);
  facts(terminal, "downloads", describedAt(outcome, "downloads", [](const json::object& download) {
          return stringAt(download, "path");
        }));
  if (const auto* data = outcome.if_contains("data")) showData(terminal, *data);
  facts(terminal, "notes", textsAt(outcome, "notes"));
  fact(terminal, "audit log", stringAt(outcome, "auditLogPath"));
  if (status != "completed") fact(terminal, "next", stringAt(outcome, "next"), Style::bold);
}

void showChecks(Terminal& terminal, const json::array& checks) {
  std::size_t widest = 0;
  for (const auto& check : checks) {
    widest = std::max(widest, stringAt(check.as_object(), "name").size());
  }
  for (const auto& item : checks) {
    const json::object& check = item.as_object();
    Span mark{"  ✓ ", Style::good};
    if (!flagAt(check, "passed")) {
      const bool optional = check.contains("required") && !flagAt(check, "required");
      mark = optional ? Span{"  ! ", Style::warning} : Span{"  ✗ ", Style::bad};
    }
    terminal.row({mark, {stringAt(check, "name"), Style::bold}}, widest + 6,
                 {{stringAt(check, "detail")}});
  }
}

}  // namespace jevbridge::app
