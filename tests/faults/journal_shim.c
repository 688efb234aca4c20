// Preloaded into a host: before each write or flush of an audit log, asks the socket that
// JOURNAL_TAP names what to do. The answer is 'h' to write half, 'f' to fail, or else to go on.

#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

static char ask(int file, const void* about, size_t size) {
  char link[32];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "/audit-")) return 0;

  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", getenv("JOURNAL_TAP"));
  const int tap = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  char answer = 0;
  if (connect(tap, (struct sockaddr*)&address, sizeof address) != 0) abort();
  send(tap, about, size < 100 ? size : 100, MSG_NOSIGNAL);
  recv(tap, &answer, 1, 0);
  close(tap);
  errno = ENOSPC;
  return answer;
}

ssize_t write(int file, const void* bytes, size_t size) {
  const char answer = ask(file, bytes, size);
  return answer == 'f' ? -1 : syscall(SYS_write, file, bytes, answer == 'h' ? size / 2 : size);
}

int fsync(int file) {
  const char answer = ask(file, "flush", 5);
  return answer == 'f' || answer == 'h' ? -1 : (int)syscall(SYS_fsync, file);
}
