#include "puzzlebench/bench/puzzle/adapter.hpp"

namespace puzzlebench {

template class Adapter<Bricks>;
template class Adapter<Maze>;

}  // namespace puzzlebench
