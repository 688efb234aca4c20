#pragma once

// A page and a run's past, as text for a chat model.

#include <string>
#include <string_view>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// `text` between tags that mark it as the website's, and that it cannot close.
std::string untrusted(std::string_view text);

/// "[e12] button "Save", in "Profile"", with a link's address and a list's options.
std::string controlLine(const core::Control& control);

/// The address, tabs, controls and text that best fit `wanted`, in about `maxBytes`.
std::string viewOf(const core::Observation& page, std::string_view wanted, std::size_t maxBytes);

/// Markdown without its links' addresses and its controls' refs.
std::string withoutMarkup(std::string_view markdown);

/// The page's lines that have a picture's description in them, which its text leaves out. The rows
/// of a table come with its head.
Async<std::string> picturedLines(Driver& driver);

/// Whether a question must be answered for the task to be done. It may say itself what it wants.
bool needsAnswer(const core::Task& task);

/// The controls and lines of text that fit `query`, from the whole page.
std::string searchPage(const core::Observation& page, std::string_view query);

/// The names of the supplied inputs, a line each, with the text of those that are not secret.
std::string listInputs(const core::Inputs& inputs);

/// An action as a model is told of it: `click button "Search"`.
std::string describeAction(const core::HistoryEntry& entry);

/// What came of it, if the page may not show that: " (failed)".
std::string effectOf(const core::HistoryEntry& entry);

/// The latest actions of every rung, those never to be repeated, and the downloads.
std::string recap(const Driver& driver);

}  // namespace jevbridge::deciders
