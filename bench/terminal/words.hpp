#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Commands as lists of words and as text, with a shell's quoting and none of its other features.

namespace puzzlebench {

using Words = std::vector<std::string>;

/// Splits at white space, minding '...', "..." and backslashes. An open quote is an Error.
[[nodiscard]] Words split_words(std::string_view text);

/// A line that a shell reads back as exactly these words.
[[nodiscard]] std::string join_words(std::span<const std::string> words);

/// The text with `to` in place of each `from`, which is not empty.
[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The paths that a command may run or read, for Output to protect: its words, the parts of those
/// such as `--file=x` and `sh -c 'python3 x'`, and the places of its program along PATH.
[[nodiscard]] Words files_named_by(std::span<const std::string> command);

}  // namespace puzzlebench
