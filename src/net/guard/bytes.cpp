#include "net/guard/bytes.hpp"

#include <boost/asio/read.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>

namespace jevbridge::net {

namespace asio = boost::asio;

Async<bool> fill(Socket& socket, std::string& buffer, std::size_t size) {
  const std::size_t held = buffer.size();
  if (held >= size) co_return true;
  buffer.resize(size);
  boost::system::error_code failure;
  co_await asio::async_read(socket, asio::buffer(buffer) + held,
                            asio::redirect_error(asio::use_awaitable, failure));
  co_return !failure;
}

Async<bool> writeAll(Socket& socket, std::string_view bytes) {
  boost::system::error_code failure;
  co_await asio::async_write(socket, asio::buffer(bytes),
                             asio::redirect_error(asio::use_awaitable, failure));
  co_return !failure;
}

}  // namespace jevbridge::net
