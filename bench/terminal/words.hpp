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

}  // namespace puzzlebench
