#pragma once

#include <jevbridge/raw.hpp>
