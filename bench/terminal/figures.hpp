#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as people read them.

namespace puzzlebench {

/// Three significant digits, and commas from 1,000 up: "0.0123", "45.6", "7,890".
[[nodiscard]] std::string rounded(double value);

/// "1,234,567".
[[nodiscard]] std::string grouped(std::uint64_t count);

/// "12.3", "45.6k", "7.89M".
[[nodiscard]] std::string abbreviated(double value);

/// "123 ns", "45.6 ms", "7.89 s".
[[nodiscard]] std::string duration(double seconds);

/// "42%" for 0.42.
[[nodiscard]] std::string percent(double fraction);

/// "1 test", "1,024 tests".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace puzzlebench
