#pragma once

#include <string_view>

#include "puzzlebench/core/maze/layers.hpp"

namespace puzzlebench::maze {

/// Decodes the rows of `layers.side` layers into `layers`. Returns false if they are not tidy. See
/// text/tidy.hpp for what that means, and for the padding that must follow the text.
[[nodiscard]] bool decode_tidy_layers(std::string_view text, Layers& layers);

}  // namespace puzzlebench::maze
