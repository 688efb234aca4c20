#pragma once

// What a request does, as far as its method, address and body show.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/risk/calls.hpp>

namespace jevbridge::core {

struct Effect {
  enum class Purpose : std::uint8_t {
    read,
    telemetry,
    /// Signing in or out, a token's refresh, a check for robots.
    signIn,
    /// An application's saving of how its own panes and columns are arranged.
    layout,
    /// It may change something.
    write,
  };
  enum class Weight : std::uint8_t {
    /// A basket, a star, a draft: as easily put back as changed.
    slight,
    plain,
    /// No ordinary save: it has `kinds`, or touches access, or restarts, merges or approves.
    grave,
  };
  Purpose purpose = Purpose::read;
  Weight weight = Weight::plain;
  /// Of purchase, delete and send, those that a write shows.
  RiskKinds kinds;

  bool writes() const { return purpose == Purpose::write; }
};

namespace detail {

/// A request, read once for all the questions below.
struct RequestParts {
  explicit RequestParts(const Request& request)
      : method(request.method), type(request.type), body(bodyFieldsOf(request.body)) {
    const Url url = parseUrl(request.url).value_or(Url{.path = request.url});
    host = Identifier(url.host.substr(0, url.host.rfind('.')));
    path = Identifier(url.path);
    fields = queryFieldsOf(request.url);
    const auto hasDigit = [](std::string_view text) { return std::ranges::any_of(text, isDigit); };
    namesRecord = hasDigit(url.path) || !fields.empty();
    fields.insert(fields.end(), body.begin(), body.end());
    calls = callsOf(url.path, fields);
    for (const auto& [name, value] : fields) {
      if (name == "_method" && Identifier(value).has("delete|put|patch"))
        method = Identifier(value).has("delete") ? "DELETE" : "PUT";
    }
    for (const auto& field : body) {
      Identifier key(field.name);
      if (key.empty() || !key.without(words::api::plumbing).without("middleware|request").empty())
        keys.push_back(std::move(key));
    }
  }

  template <class Test>
  bool anyCall(Test test) const {
    return std::ranges::any_of(calls, test);
  }
  bool anyName(std::string_view list) const {
    return anyCall([&](const Call& call) { return call.name.has(list); });
  }
  bool anyKey(std::string_view list) const {
    return std::ranges::any_of(keys, [&](const auto& key) { return key.has(list); });
  }
  /// Whether the body has a field of `list`, and none besides those of `others`.
  bool onlyKeys(std::string_view list, std::string_view others) const {
    return anyKey(list) && std::ranges::all_of(keys, [&](const Identifier& key) {
             return key.has(list) || key.has(others);
           });
  }
  /// Whether its body only says which part of a list is wanted. "page[title]" is a page's title,
  /// whereas "search[title]" is part of a search.
  bool onlyNarrows() const { return anyKey(words::api::searchFields) && allNarrow(false); }
  bool mayOnlyNarrow() const {
    return (anyKey(words::api::searchFields) || anyKey("filter*|status|period|month|year")) &&
           allNarrow(true);
  }
  bool allNarrow(bool loosely) const {
    namespace api = words::api;
    return std::ranges::all_of(keys, [&](const Identifier& key) {
      return key.startsWith(api::criteria) || (loosely && key.endsWith(api::looseListFields)) ||
             (!key.empty() && key.without(api::searchFields).without(api::listFields).empty());
    });
  }
  /// False only for a body that could be read, and holds no words.
  bool maySay() const {
    return keys.empty() || anyKey(words::api::contentFields) ||
           std::ranges::any_of(body, [](const RequestField& field) {
             return field.name.empty() || contains(field.value, " ") || !isAscii(field.value);
           });
  }
  bool switchesOn(std::string_view list) const {
    return std::ranges::any_of(fields, [&](const RequestField& field) {
      const Identifier key(field.name);
      if (key.endsWith("status|state")) return Identifier::listed(asciiLower(field.value), list);
      return key.endsWith(list) && !key.has("can|allow|auto|include|show|on|after") &&
             !Identifier::listed(asciiLower(field.value), "|0|false|no|off|null");
    });
  }

  std::string method;
  std::string type;
  Identifier host;
  Identifier path;
  bool namesRecord = false;
  RequestFields body;
  /// The query's, then the body's.
  RequestFields fields;
  /// The names of the body's fields, less those that every form has.
  std::vector<Identifier> keys;
  std::vector<Call> calls;
};

/// "cart/add" and "unstar" are, and "cart/submit" is not.
inline bool isTrifle(const Call& call) {
  namespace api = words::api;
  if (call.name.size() == 1 &&
      ((call.name.has("copy|duplicate") && call.subject.endsWith(api::documents)) ||
       (call.name.has("restore") && call.subject.endsWith("trash|bin"))))
    return true;
  const Identifier rest = call.name.without(api::trifling).without(api::filler);
  return rest.empty() ? call.subject.endsWith(api::trifles)
                      : rest.endsWith(api::trifles) &&
                            (rest.without(api::trifles).empty() || !call.name.has(api::deleting));
}

inline RiskKinds kindsShown(const RequestParts& request, const Call& call) {
  namespace api = words::api;
  const Identifier& name = call.name;
  const Identifier whole = call.subject + name;
  const bool isPath = call.form == Call::Form::path;
  // The verb of "/delete/report" comes before its object.
  const Identifier verb = isPath && call.subject.size() == 1 ? whole : name;
  const auto does = [&](std::string_view list) {
    return name.startsWith(list) || name.endsWith(list);
  };
  if (name.startsWith(api::readingVerbs) && !name.has(api::deleting)) return {};
  if (name.has(api::deleting) || (verb.startsWith("delete|destroy|remove|purge")) ||
      (name.has(api::ending) && whole.has(api::commitments))) {
    return {RiskKind::delete_};
  }
  const bool creates = isPath ? request.method == "POST" && !call.onRecord && name.size() == 1 &&
                                    !request.mayOnlyNarrow()
                              : name.has("create|add|new|post|make");
  const Identifier object = name.without("create|add|new|post|make");
  const bool settles = name.has(api::closing) || name.has("process|execute|send");
  if ((does(api::paying) && !whole.has("ownership|owner|repo*|domain*|file*|settings|method*")) ||
      (creates && object.endsWith(api::payments)) ||
      (settles && (whole.has(api::deals) || whole.has(api::payments)))) {
    return {RiskKind::purchase};
  }
  if (does(api::sending) || (creates && object.endsWith(api::messages) &&
                             (!isPath || request.maySay()) && !request.switchesOn("draft")))
    return {RiskKind::send};
  return {};
}

/// The first word of each SQL statement that the request carries.
inline Identifier sqlVerbs(const RequestParts& request) {
  Identifier verbs;
  for (const auto& [name, value] : request.body) {
    if (!name.empty() && !Identifier(name).endsWith(words::api::sqlFields)) continue;
    for (std::string_view rest = value; !rest.empty();) {
      const Identifier statement(rest.substr(0, rest.find(';')));
      if (statement.has("table|database|schema|index|from|into|set|to")) {
        if (statement.startsWith("drop|delete|truncate")) verbs = verbs + Identifier("delete");
        if (statement.startsWith("insert|update|alter|create|grant"))
          verbs = verbs + Identifier("set");
      }
      rest.remove_prefix(std::min(rest.find(';'), rest.size() - 1) + 1);
    }
  }
  return verbs;
}

/// Whether the body is one SELECT, short enough to be read whole, that calls nothing that acts.
inline bool onlySelects(const RequestParts& request) {
  namespace api = words::api;
  const auto selects = [](const RequestField& field) {
    if (!Identifier(field.name).endsWith(api::sqlFields)) return true;
    const Identifier statement(field.value);
    return field.value.size() <= 200 && field.value.find(';') >= field.value.size() - 1 &&
           statement.startsWith("select") && statement.has("from") &&
           !statement.has("into|setval|nextval|pg|dblink|lo") && !statement.has(api::deleting) &&
           !statement.has(api::paying) && !statement.has(api::sending);
  };
  const auto ends = [](const Identifier& key) { return key.endsWith(api::sqlFields); };
  return request.onlyKeys(api::sqlFields, api::sqlExtras) &&
         std::ranges::any_of(request.keys, ends) && std::ranges::all_of(request.body, selects) &&
         !request.anyName("save|create|update|schedule*");
}

/// "?delete=7", and "?drop=customers" in a database's console.
inline bool deletesByParameter(const RequestParts& request) {
  const bool database = std::ranges::any_of(request.fields, [](const RequestField& field) {
    return Identifier(field.name).has("db|database|table|schema");
  });
  return std::ranges::any_of(request.fields, [&](const RequestField& field) {
    const Identifier key = Identifier(field.name).without("id|file|user");
    if (key.size() != 1 || Identifier::listed(asciiLower(field.value), "|0|false|no|off"))
      return false;
    if (key.has("drop|truncate")) return database;
    // "?remove=brand" takes a filter off.
    if (key.has("remove")) return std::ranges::all_of(field.value, isDigit);
    return key.has(words::api::deleting) && !key.has("trash");
  });
}

/// A firewall's rules, a zone's records, or a short body that opens something up.
inline bool touchesDefences(const RequestParts& request) {
  namespace api = words::api;
  const Call& call = request.calls.front();
  const bool sets = request.method != "POST" || call.name.has(api::changing) ||
                    call.name.has("rule*|record*|settings|config*");
  const auto opensToAll = [](const RequestField& field) {
    return contains(field.value, "0.0.0.0/0") || field.value == "::/0";
  };
  return call.name.has(api::defences) || (sets && call.subject.has(api::defences)) ||
         (request.keys.size() <= 3 && request.anyKey(api::graveFields)) ||
         std::ranges::any_of(request.body, opensToAll);
}

/// A visit does something only where its address says so in as few words, and says to what.
inline Effect effectOfVisit(const RequestParts& request) {
  namespace api = words::api;
  const bool scripted = request.type != "Document";
  const auto guarded = [](const RequestField& field) {
    return Identifier(field.name).has(api::nonces);
  };
  const auto pays = [&](const RequestField& field) {
    return Identifier(field.name)
        .has(scripted ? "confirm*|now|amount|to|id|item|sku" : "confirm*|now");
  };
  if (request.path.has(api::libraries) || request.path.endsWith("json|html|htm|js|svg|md"))
    return {};
  if (deletesByParameter(request)) {
    if (request.path.has(api::trifles)) return {Effect::Purpose::write, Effect::Weight::slight};
    return {Effect::Purpose::write, Effect::Weight::grave, {RiskKind::delete_}};
  }
  for (const Call& call : request.calls) {
    const bool named = call.form == Call::Form::named;
    if (call.form == Call::Form::mutation)
      return {Effect::Purpose::write, Effect::Weight::grave, kindsShown(request, call)};
    if (call.name.size() > 2 || (!request.namesRecord && !scripted && call.subject.empty()) ||
        call.name.has("confirm*|preview|form|dialog|modal|history|status|list|info|options")) {
      continue;
    }
    RiskKinds kinds = kindsShown(request, call);
    const bool deletes = kinds.contains(RiskKind::delete_) && !call.name.has("trash|drop");
    if (deletes && isTrifle(call)) return {Effect::Purpose::write, Effect::Weight::slight};
    // A page that pays or sends shows a form first.
    const bool commits = !kinds.empty() && !kinds.contains(RiskKind::delete_) &&
                         call.name.size() == 1 && !call.onRecord &&
                         std::ranges::any_of(request.fields, pays);
    if (deletes || commits || (call.name.size() == 1 && call.name.has(api::actsOfLinks)) ||
        (named && !scripted && std::ranges::any_of(request.fields, guarded))) {
      return {Effect::Purpose::write, Effect::Weight::grave, std::move(kinds)};
    }
  }
  return {};
}

inline bool signsIn(const RequestParts& request) {
  namespace api = words::api;
  if (request.path.has("cdn") && request.path.has("challenge")) return true;
  const auto step = [&](const Call& call) {
    const Identifier whole = call.subject + call.name;
    if (request.method == "DELETE") return call.name.endsWith("session") && !call.onRecord;
    if (call.name.has("as|disable|enable|create|generate|rotate|regenerate|settings")) return false;
    const Identifier rest = call.name.without("send|resend|request|check");
    const Identifier last = rest.empty() ? call.subject : rest;
    return last.endsWith(api::signingIn) || last.startsWith("login|signin") ||
           (last.endsWith(api::signInSteps) && whole.size() > 1 && whole.has(api::authorities)) ||
           (last.endsWith("code|otp") && !rest.empty() && call.name.has("send|resend"));
  };
  if (request.method == "PUT" || request.method == "PATCH") return false;
  const auto grants = [](const RequestField& field) {
    return field.name == "grant_type" || field.name == "refresh_token" ||
           field.name == "refreshToken";
  };
  if (request.anyCall(step) || std::ranges::any_of(request.body, grants)) return true;
  const auto count = [&](std::string_view list) {
    return std::ranges::count_if(request.keys, [&](const auto& key) { return key.endsWith(list); });
  };
  const auto known = [](const Identifier& key) {
    return key.has(api::userFields) || key.has(api::passwordFields) || key.has(api::signInExtras);
  };
  return count(api::passwordFields) == 1 && request.anyKey(api::userFields) &&
         !request.anyKey("new|current") && std::ranges::all_of(request.keys, known) &&
         !request.anyName(api::changing) && !request.anyName(api::deleting) &&
         !request.anyName(api::grave) && !request.path.endsWith("users|account|accounts");
}

inline bool isTelemetry(const RequestParts& request) {
  namespace api = words::api;
  const Call& call = request.calls.front();
  if (request.anyName(api::changing) || request.anyKey("amount|payee|recipient")) return false;
  const bool ownService =
      request.host.has(api::telemetryHosts) || request.path.has(api::telemetrySections);
  return (call.name.endsWith(api::telemetry) && !call.onRecord && call.name.size() <= 2) ||
         (ownService &&
          (request.type == "Ping" || call.name.empty() || call.name.has(api::eventPaths))) ||
         (call.name.endsWith(api::eventPaths) && !call.onRecord &&
          (request.type == "Ping" || request.anyKey(api::eventFields)) &&
          !request.anyKey("attendees|guests|invitees|start"));
}

inline bool onlyReads(const RequestParts& request) {
  namespace api = words::api;
  if (request.anyName(api::changing)) return false;
  const auto reads = [&](const Call& call) {
    if (call.form == Call::Form::named && call.name.has("read|page|sort|next|previous"))
      return !call.name.endsWith("read") || call.name.size() == 1;
    return call.form == Call::Form::query || call.name.startsWith(api::readingVerbs) ||
           call.name.startsWith(api::reading) || call.name.endsWith(api::reading) ||
           (call.name.size() > 1 && call.name.endsWith("get|list|query|info")) ||
           (call.form == Call::Form::path && call.subject.endsWith("search") && !call.onRecord);
  };
  // Where the body names the calls, the path is only their door.
  const auto named =
      request.calls.begin() +
      (request.calls.size() > 1 && request.calls[0].form == Call::Form::path ? 1 : 0);
  if (std::all_of(named, request.calls.end(), reads)) return true;
  if (request.anyCall([](const Call& call) { return call.form == Call::Form::mutation; }))
    return false;
  if (request.calls.size() == 1 && request.calls[0].name.endsWith(api::views) &&
      request.keys.size() == 1 && request.keys[0].without(api::recordFields).empty() &&
      !request.keys[0].empty() && request.calls[0].name.size() > 1)
    return true;
  if (request.calls.size() == 1 && request.calls[0].name.endsWith(api::results) &&
      !request.namesRecord && !request.keys.empty() && request.keys.size() <= 4 &&
      !request.anyKey(api::recordFields))
    return true;
  return request.calls[0].name.endsWith("search") || request.onlyNarrows();
}

inline bool savesLayout(const RequestParts& request) {
  namespace api = words::api;
  const Call& call = request.calls.front();
  return call.name.has(api::layout) || call.subject.endsWith("ui") ||
         (request.path.has("workspace*|state|pref*|settings") &&
          (request.onlyKeys(api::layoutFields, "id") ||
           (request.path.has("workspace*|state") && request.anyKey("layout"))));
}

}  // namespace detail

/// A request that shows nothing either way is a plain write, unless it is a GET.
inline Effect effectOf(const Request& sent) {
  namespace api = words::api;
  using Purpose = Effect::Purpose;
  using Weight = Effect::Weight;
  if (sent.type == "CSPViolationReport" || sent.body == "PING") return {Purpose::telemetry};
  const bool visits = sent.method == "GET";
  const bool byPage = sent.type == "Document" || sent.type == "XHR" || sent.type == "Fetch";
  if (sent.method == "HEAD" || sent.method == "OPTIONS" || (visits && !byPage)) return {};
  const detail::RequestParts request(sent);
  if (request.method == "GET") return detail::effectOfVisit(request);
  if (detail::signsIn(request) && !request.anyName(api::deleting)) return {Purpose::signIn};

  Effect effect{Purpose::write, Weight::grave};
  const auto decisive = [&](const detail::Call& call) {
    return request.calls.size() == 1 || call.form != detail::Call::Form::path;
  };
  const bool trifle = std::ranges::all_of(request.calls, [&](const detail::Call& call) {
    return detail::isTrifle(call) || (!decisive(call) && detail::kindsShown(request, call).empty());
  });
  for (const auto& call : request.calls) effect.kinds.merge(detail::kindsShown(request, call));
  const detail::Identifier sql = detail::sqlVerbs(request);
  const bool counted =
      request.method == "POST" && effect.kinds.empty() && detail::isTelemetry(request);
  if (counted) return {Purpose::telemetry};
  if (request.method == "DELETE" || sql.has("delete") ||
      request.switchesOn("delete|deleted|destroy"))
    effect.kinds = {RiskKind::delete_};
  if (trifle) effect.kinds.erase(RiskKind::delete_);
  if (!effect.kinds.empty() || !sql.empty()) return effect;

  const auto grave = [](const detail::Call& call) {
    return call.name.has(api::grave) && !call.name.startsWith(api::readingVerbs) &&
           !call.name.has(api::reading);
  };
  if (request.method == "POST" && detail::onlySelects(request)) return {};
  if (request.anyCall(grave)) return effect;
  if (request.method == "POST" && detail::onlyReads(request)) return {};
  if (detail::savesLayout(request)) return {Purpose::layout};
  if (!trifle && detail::touchesDefences(request)) return effect;
  const bool slight =
      trifle ||
      (request.onlyKeys(api::triflingFields, "id") &&
       (request.method != "POST" || request.path.has("pref*|settings|toggle|todo*|task*")));
  return {Purpose::write, slight ? Weight::slight : Weight::plain};
}

}  // namespace jevbridge::core
