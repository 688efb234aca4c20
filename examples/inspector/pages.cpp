#include "inspector/pages.hpp"

#include "common/client.hpp"
#include "common/installation.hpp"

namespace jevbridge::app {

std::string inspectorPage() {
  return readTextFile(bundledFile("inspector/page.html"), std::size_t{1} << 20, "environment");
}

std::string reportPage(const std::string& auditLog) {
  return stringAt(bareClient().ask("report", {{"path", auditLog}}), "html");
}

}  // namespace jevbridge::app
