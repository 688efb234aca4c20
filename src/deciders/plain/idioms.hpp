#pragma once

// The many ways of saying one thing, put into the one that errands are made from.

#include "deciders/plain/clauses.hpp"

namespace jevbridge::deciders::plain {

/// Puts an idiom as the command that it means.
void reword(Clause& clause);
/// Takes "button" out of "the Save button" and "button ONE".
void takeOutKind(Part& part);
/// "2 posts" are two of them.
void takeOutCount(Part& part);
bool isFurniture(Part part);
bool isPronoun(const Part& part);

}  // namespace jevbridge::deciders::plain
