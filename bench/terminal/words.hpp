#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Commands as lists of words and as text, with a shell's quoting and none of its other features.

namespace puzzlebench {

using Words = std::vector<std::string>;

/// Splits at each of the separators, and drops the empty parts.
[[nodiscard]] Words split_at(std::string_view text, std::string_view separators);

/// Splits at white space, minding '...', "..." and backslashes. An open quote is an Error.
[[nodiscard]] Words split_words(std::string_view text);

/// Returns a line that a shell reads back as exactly these words.
[[nodiscard]] std::string join_words(std::span<const std::string> words);

/// Replaces each `from`, which must not be empty, with `to`.
[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Returns the paths that a command may run or read, for Output to protect: its words, the parts of
/// words such as `--file=x` and `'python3 x'`, and its program in each folder of PATH.
[[nodiscard]] Words files_named_by(std::span<const std::string> command);

}  // namespace puzzlebench
