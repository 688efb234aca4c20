#pragma once

namespace jevbridge::app {

/// From now on Ctrl-C, SIGTERM and SIGHUP ask the program to stop instead of ending it, unless one
/// comes again a second later. The descriptor is readable from the first of them on.
int interruptDescriptor();

bool interrupted();

}  // namespace jevbridge::app
