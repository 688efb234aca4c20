#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mcp/protocol/connection.hpp"
#include "mcp/tools/tool_set.hpp"

namespace jevbridge::mcp {

/// Lists the chosen sets' tools, checks each call's arguments, and passes it to its set.
class Server {
 public:
  /// Throws a usage error for a set that does not exist.
  Server(Sessions& sessions, const std::vector<std::string>& sets);

  Service service();

 private:
  struct Tool {
    json::object brief;
    ToolSet* set;

    std::string name() const { return stringAt(brief, "name"); }
  };

  Async<json::object> answer(CallPtr call);
  Async<Result> callTool(CallPtr call);

  std::vector<std::unique_ptr<ToolSet>> sets_;
  std::vector<Tool> tools_;
};

}  // namespace jevbridge::mcp
