#include "run/record/phrasing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/resolve/wording.hpp>
#include <jevbridge/core/steps/placeholders.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {
namespace {

using core::Control;
using core::Target;

/// Whether a step reads it back as it is, between quotes.
bool isQuotable(std::string_view text) {
  return text.find_first_of("\\\n\r\t") == std::string_view::npos && !core::contains(text, "”") &&
         core::placeholdersIn(text).empty();
}

/// Plain text is a target only where no control answers to it.
std::optional<Target> wordingOfText(const browser::Gesture& gesture) {
  core::Observation page{.text = gesture.page.text, .controls = gesture.texts};
  page.cover = gesture.page.cover;
  // What else its row says may show only under the pointer.
  if (gesture.kind == "hover") {
    for (Control& each : page.controls) {
      each.context = each.contextParts = "";
      if (each.ref == gesture.target.ref) each.name = gesture.target.name;
    }
  }
  const Control* text = page.find(gesture.target.ref);
  if (text == nullptr) return std::nullopt;
  auto wording = core::wordingFor(page, *text, core::Use::point);
  if (wording && !core::matchTarget(gesture.page, *wording, core::Use::point).controls.empty())
    wording.reset();
  return wording;
}

std::optional<Target> wordingOfControl(const browser::Gesture& gesture, core::Use use) {
  const core::Observation& page = gesture.page;
  const Control* control = page.find(gesture.target.ref);
  if (control == nullptr) return std::nullopt;
  std::optional<Target> wording;
  // Its namesakes in the other rows may be hidden, so only its row says which is meant.
  auto cells = core::piecesOf(core::partedContext(*control), '\t');
  std::ranges::stable_partition(cells, [](auto cell) { return core::detail::hasLetters(cell); });
  for (const auto cell : cells) {
    if (gesture.servesRow && !wording && cell.size() <= 60 && !core::contains(control->name, cell))
      wording = core::wordingFor(page, *control, use, {.near = std::string(cell)});
  }
  if (!wording) wording = core::wordingFor(page, *control, use);
  // No step says just "the third field", but a field with no label goes by what it holds.
  if (wording && wording->name.empty() && wording->near.empty()) wording.reset();
  if (!wording && use == core::Use::type && !core::holdsSecret(*control) &&
      core::fieldsHolding(page, control->value) == core::Controls{control}) {
    return Target{.name = control->value};
  }
  if (!wording) return wording;
  // The count in "Inbox (3)" will be another.
  Target steady = *wording;
  const auto open = steady.name.rfind(" (");
  if (open == std::string::npos || core::detail::hasLetters(steady.name.substr(open)))
    return wording;
  steady.name.resize(open);
  return core::matchTarget(page, steady, use).controls == core::Controls{control} ? steady
                                                                                  : wording;
}

/// The inputs that a recording refers to by name.
class Names {
 public:
  std::string nameFor(const Phrased& step) {
    auto& known = step.kind == Phrased::Text::secret ? secrets
                  : step.kind == Phrased::Text::file ? files
                                                     : values;
    const auto same = std::ranges::find(known, step.text, &Named::second);
    if (same != known.end() && !step.text.empty()) return '{' + same->first + '}';
    std::string stem;
    for (const char c : core::wordsOf(core::utf8Prefix(step.label, 40))) {
      if (core::isAsciiLetter(c) || (c == ' ' && !stem.empty())) stem += c == ' ' ? '_' : c;
    }
    while (stem.ends_with('_')) stem.pop_back();
    if (stem.empty()) stem = step.kind == Phrased::Text::secret ? "secret" : "text";
    const int count = ++uses_[stem];
    known.emplace_back(count == 1 ? stem : fmt::format("{}_{}", stem, count), step.text);
    return '{' + known.back().first + '}';
  }

  /// A page may show a secret again, in a name or an address.
  std::string withoutSecrets(std::string text) const {
    constexpr std::size_t shortest = 4;
    auto longestFirst = secrets;
    std::ranges::sort(longestFirst, std::greater(), [](auto& each) { return each.second.size(); });
    for (std::size_t at = 0; at < text.size(); ++at) {
      for (const auto& [name, secret] : longestFirst) {
        if (secret.size() < shortest || text.compare(at, secret.size(), secret) != 0) continue;
        text.replace(at, secret.size(), '{' + name + '}');
        at += name.size() + 1;
        break;
      }
    }
    return text;
  }

  /// The same for the quoted parts of a step.
  std::string inQuotesOf(std::string_view words) const {
    std::string done;
    for (std::size_t at = 0; at < words.size();) {
      done += words[at];
      if (words[at++] != '"') continue;
      std::string quoted;
      for (; at < words.size() && words[at] != '"'; ++at) quoted += words[at += words[at] == '\\'];
      done += boost::replace_all_copy(withoutSecrets(quoted), "\"", "\\\"") + '"';
      ++at;
    }
    return done;
  }

  using Named = std::pair<std::string, std::string>;
  std::vector<Named> secrets;
  std::vector<Named> files;
  std::vector<Named> values;

 private:
  std::map<std::string, int> uses_;
};

/// An address with a credential in it is a secret as a whole.
bool carriesCredential(const std::string& url) {
  return core::withoutCredentials(url) != url;
}

std::string textWords(const Phrased& step, Names& names) {
  using enum Phrased::Text;
  if (step.kind == none) return "";
  if (step.kind == secret || step.kind == file) return names.nameFor(step);
  const std::string text = names.withoutSecrets(step.text);
  if (isQuotable(step.text)) return core::spelt({.name = text});
  // A value is written out, and so cannot stand for a text with a secret in it.
  return names.nameFor({.kind = text == step.text ? plain : secret, .text = step.text});
}

}  // namespace

std::string targetWords(const browser::Gesture& gesture, core::Use use) {
  const auto wording =
      gesture.target.role == "text" ? wordingOfText(gesture) : wordingOfControl(gesture, use);
  if (wording && isQuotable(wording->name) && isQuotable(wording->near))
    return core::spelt(*wording);
  return gesture.selector.empty() ? "" : "css " + core::spelt({.name = gesture.selector});
}

json::object stepsFileOf(const std::string& url, std::vector<Phrased> steps) {
  using enum Phrased::Text;
  const auto start = core::parseUri(url);
  const std::string origin =
      start ? std::string(start->scheme()) + "://" + std::string(start->encoded_host_and_port())
            : "";
  const bool hidesStart = carriesCredential(url);
  if (hidesStart)
    steps.insert(steps.begin(), {.head = "go to ", .kind = Phrased::Text::address, .text = url});
  Names names;
  for (Phrased& step : steps) {
    if (step.kind == Phrased::Text::address && carriesCredential(step.text)) {
      step.kind = secret;
      step.label = "secret link";
    } else if (step.kind == Phrased::Text::address && step.text.starts_with(origin + '/')) {
      step.text.erase(0, origin.size());
    }
    if (step.kind == secret) names.nameFor(step);
  }
  json::array lines;
  std::string body;
  for (const Phrased& step : steps) {
    const std::string line =
        names.inQuotesOf(step.head) + textWords(step, names) + names.inQuotesOf(step.tail);
    lines.emplace_back(line);
    body += line + '\n';
  }
  const std::string first = hidesStart ? origin + '/' : url;
  std::string head = "url: " + first + '\n';
  json::array secrets;
  json::object files;
  for (const auto& [name, text] : names.values)
    head += "values: " + core::jsonText(json::object{{name, text}}) + '\n';
  for (const auto& each : names.secrets) {
    secrets.emplace_back(each.first);
    head += fmt::format("# Set JEVBRIDGE_SECRET_{0} and JEVBRIDGE_SECRET_DOMAINS_{0}\n",
                        boost::to_upper_copy(each.first));
  }
  for (const auto& [name, file] : names.files) {
    files[name] = file;
    head += fmt::format("# Run it with --file {}={}\n", name,
                        isQuotable(file) && !file.empty() ? file : "PATH");
  }
  return {{"url", first},
          {"steps", std::move(lines)},
          {"secrets", std::move(secrets)},
          {"files", std::move(files)},
          {"text", head + '\n' + body}};
}

}  // namespace jevbridge::run
