#include "browser/tabs/keyboard.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace jevbridge::browser {

namespace {

constexpr int alt = 1;
constexpr int control = 2;
constexpr int meta = 4;
constexpr int shift = 8;

struct NamedKey {
  std::string_view key;
  int keyCode;
  /// Other spellings in lower case, each between spaces.
  std::string_view aliases;
  int modifier = 0;
};

constexpr std::array<NamedKey, 20> namedKeys{{
    {"Enter", 13, " return "},
    {"Tab", 9, ""},
    {"Escape", 27, " esc "},
    {"Backspace", 8, ""},
    {"Delete", 46, " del "},
    {"Insert", 45, ""},
    {"Home", 36, ""},
    {"End", 35, ""},
    {"PageUp", 33, " pgup "},
    {"PageDown", 34, " pgdn "},
    {"ArrowLeft", 37, " left leftarrow "},
    {"ArrowUp", 38, " up uparrow "},
    {"ArrowRight", 39, " right rightarrow "},
    {"ArrowDown", 40, " down downarrow "},
    {"ContextMenu", 93, ""},
    {"CapsLock", 20, ""},
    {"Shift", 16, "", shift},
    {"Control", 17, " ctrl controlormeta ", control},
    {"Alt", 18, " option ", alt},
    {"Meta", 91, " cmd command super win ", meta},
}};

struct SymbolKey {
  char plain;
  char shifted;
  std::string_view code;
  int keyCode;
};

constexpr std::array<SymbolKey, 12> symbolKeys{{
    {' ', ' ', "Space", 32},
    {';', ':', "Semicolon", 186},
    {'=', '+', "Equal", 187},
    {',', '<', "Comma", 188},
    {'-', '_', "Minus", 189},
    {'.', '>', "Period", 190},
    {'/', '?', "Slash", 191},
    {'`', '~', "Backquote", 192},
    {'[', '{', "BracketLeft", 219},
    {'\\', '|', "Backslash", 220},
    {']', '}', "BracketRight", 221},
    {'\'', '"', "Quote", 222},
}};
constexpr std::string_view shiftedDigits = ")!@#$%^&*(";

Key keyNamed(std::string_view name) {
  if (codePoints(name).size() == 1) return keyFor(name);
  std::string lower = core::asciiLower(name);
  std::erase_if(lower, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  if (lower == "space" || lower == "spacebar") return keyFor(" ");
  std::vector<std::string> known{"Space"};
  for (const NamedKey& each : namedKeys) {
    const std::string& key = known.emplace_back(each.key);
    if (lower == core::asciiLower(key) || core::contains(each.aliases, ' ' + lower + ' ')) {
      return {key, each.modifier ? key + "Left" : key, each.keyCode, key == "Enter" ? "\r" : "",
              each.modifier};
    }
  }
  for (int number = 1; number <= 12; ++number) {
    const std::string& key = known.emplace_back(fmt::format("F{}", number));
    if (lower == core::asciiLower(key)) return {key, key, 111 + number, "", 0};
  }
  throw core::usageError(fmt::format("There is no key \"{}\"{}", core::shortened(name, 40),
                                     core::suggestion(name, known)));
}

/// A letter after a modifier names its key, so only Shift decides its case.
Key underModifiers(const Key& key, int modifiers) {
  const bool letter = key.code.starts_with("Key");
  if (!letter || modifiers == 0) return key;
  const char upper = key.code.back();
  return keyFor(std::string(1, modifiers & shift ? upper : static_cast<char>(upper - 'A' + 'a')));
}

}  // namespace

std::vector<std::string> codePoints(std::string_view text) {
  std::vector<std::string> points;
  for (const char byte : text) {
    const bool continues = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
    if (!continues || points.empty()) points.emplace_back();
    points.back() += byte;
  }
  return points;
}

Key keyFor(std::string_view character) {
  Key key{std::string(character), "", 0, std::string(character), 0};
  if (character.size() != 1) return key;
  const char c = character.front();
  const auto digit = c >= '0' && c <= '9' ? std::size_t(c - '0') : shiftedDigits.find(c);
  const auto symbol = std::find_if(symbolKeys.begin(), symbolKeys.end(), [&](const auto& each) {
    return each.plain == c || each.shifted == c;
  });
  bool shifted = false;
  if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) {
    shifted = c < 'a';
    key.keyCode = shifted ? c : c - 'a' + 'A';
    key.code = fmt::format("Key{}", static_cast<char>(key.keyCode));
  } else if (digit != std::string_view::npos) {
    shifted = c == shiftedDigits[digit];
    key.keyCode = '0' + static_cast<int>(digit);
    key.code = fmt::format("Digit{}", digit);
  } else if (symbol != symbolKeys.end()) {
    shifted = c != symbol->plain;
    key.keyCode = symbol->keyCode;
    key.code = symbol->code;
  }
  key.modifier = shifted ? shift : 0;
  return key;
}

Chord parseChord(std::string_view text) {
  Chord chord;
  int modifiers = 0;
  // The search starts at 1, so that "+" can be a key.
  for (auto plus = text.find('+', 1); plus != std::string_view::npos; plus = text.find('+', 1)) {
    const Key& held = chord.emplace_back(keyNamed(core::trimmed(text.substr(0, plus))));
    if (held.modifier == 0 || !held.text.empty()) {
      throw core::usageError(fmt::format("\"{}\" cannot be held: it is not a modifier", held.key));
    }
    modifiers |= held.modifier;
    text = core::trimmed(text.substr(plus + 1));
  }
  chord.push_back(underModifiers(keyNamed(text == " " ? text : core::trimmed(text)), modifiers));
  return chord;
}

Reply strike(Frames& frames, const Frame& frame, const Chord& chord) {
  int modifiers = 0;
  const auto send = [&](std::string_view type, const Key& key, std::string_view text) {
    return frames.send(frame, "Input.dispatchKeyEvent",
                       {{"type", type},
                        {"key", key.key},
                        {"code", key.code},
                        {"windowsVirtualKeyCode", key.keyCode},
                        {"modifiers", modifiers},
                        {"text", text}});
  };
  for (const Key& key : chord) {
    modifiers |= key.modifier;
    const bool types = !key.text.empty() && (modifiers & ~shift) == 0;
    send(types ? "keyDown" : "rawKeyDown", key, types ? key.text : "");
  }
  Reply last;
  for (auto key = chord.rbegin(); key != chord.rend(); ++key) {
    if (key->text.empty()) modifiers &= ~key->modifier;
    last = send("keyUp", *key, "");
  }
  return last;
}

}  // namespace jevbridge::browser
