#pragma once

#include <memory>
#include <string>

#include "mcp/protocol/connection.hpp"
#include "mcp/sessions/session.hpp"

namespace jevbridge::mcp {

/// Translates one family of tools into orders for the session layer.
class ToolSet {
 public:
  virtual ~ToolSet() = default;

  /// A JSON list of `name`, `description`, `annotations`, `properties`, `required` and `aliases`.
  virtual std::string_view definitions() const = 0;
  virtual Voice voice() const = 0;
  /// `arguments` fit the tool's definition. What is thrown is worded by `voice().failed`.
  virtual Async<Result> call(CallPtr call, std::string tool, json::object arguments) = 0;

  /// Adds capabilities and instructions.
  virtual void announce(Service&) const {}
  /// Whether this set has such a request, besides its tools.
  virtual bool takes(std::string_view /*method*/) const { return false; }
  virtual Async<json::object> answer(CallPtr) { co_return json::object(); }
};

std::unique_ptr<ToolSet> makePageTools(Sessions& sessions);
std::unique_ptr<ToolSet> makeFastTools(Sessions& sessions);
std::unique_ptr<ToolSet> makeAjevtTool(Sessions& sessions);
std::unique_ptr<ToolSet> makeBrowserTool(Sessions& sessions);

inline json::object identityOf(const std::string& tool, const json::object& arguments) {
  return {{"tool", tool}, {"arguments", arguments}};
}

}  // namespace jevbridge::mcp
