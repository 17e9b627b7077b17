// The whole of puzzlebench, with one more puzzle: the shortest round trip through a few cities on a
// street grid. Try `own_puzzle generate tour | own_puzzle solve tour` and `own_puzzle bench tour`.

#include <array>
#include <cstdlib>
#include <iostream>
#include <puzzlebench/bench/program.hpp>
#include <utility>
#include <vector>

namespace {

using namespace puzzlebench;

constexpr int kMostCities = 14;
constexpr int kFarthest = 999;

struct City {
  int x = 0;
  int y = 0;

  bool operator==(const City&) const = default;
};

using Cities = std::vector<City>;
using Order = std::array<std::uint8_t, kMostCities>;

int distance(City from, City to) { return std::abs(from.x - to.x) + std::abs(from.y - to.y); }

/// Tries every order of the cities after the first `placed`, which take `length` to visit.
template <bool Prune>
void extend(const Cities& cities, Order order, std::size_t placed, int length,
            Search<Order>& search, WorkMeter& work) {
  work.add();
  const City here = cities[order[placed - 1]];
  const int going_home = length + distance(here, cities[0]);
  if (placed == cities.size()) return search.offer(going_home, order);
  // No way home by other cities is shorter than the direct one.
  if (search.expired() || (Prune && going_home >= search.best())) return;
  for (std::size_t next = placed; next < cities.size(); ++next) {
    std::swap(order[placed], order[next]);
    extend<Prune>(cities, order, placed + 1, length + distance(here, cities[order[placed]]), search,
                  work);
  }
}

/// Each second city is a task, so every schedule can run this.
template <bool Prune>
void solve_tour(const Cities& cities, Search<Order>& search) {
  search.for_each_task(cities.size() - 1, [&](std::size_t task) {
    Order order{};
    for (std::size_t city = 0; city < cities.size(); ++city) {
      order[city] = static_cast<std::uint8_t>(city);
    }
    std::swap(order[1], order[task + 1]);
    WorkMeter work(search);
    extend<Prune>(cities, order, 2, distance(cities[0], cities[order[1]]), search, work);
  });
}

int read_number(Scanner& scanner, const std::string& what, int least, int greatest) {
  std::uint64_t number = 0;
  if (!scanner.has_value() || !scanner.take_number(least, greatest, number)) {
    scanner.fail(what + " from " + std::to_string(least) + " to " + std::to_string(greatest));
  }
  return static_cast<int>(number);
}

/// An instance is the number of cities, and then a line "X Y" for each.
struct Tour : PuzzleDefaults {
  using Instance = Cities;
  using Solution = Order;

  static constexpr std::string_view name = "tour";

  /// Without roles, the first is the baseline and the last is the quickest.
  static std::span<const Variant<Tour>> variants() {
    static constexpr std::array<Variant<Tour>, 2> kTable{{
        {"every-order", "every order of the cities", "steps", solve_tour<false>},
        {"bounded", "gives up a trip that is too long already", "steps", solve_tour<true>},
    }};
    return kTable;
  }

  static void read(Scanner& scanner, Cities& cities) {
    cities.resize(read_number(scanner, "the number of cities", 2, kMostCities));
    for (City& city : cities) {
      city.x = read_number(scanner, "an X", 0, kFarthest);
      city.y = read_number(scanner, "a Y", 0, kFarthest);
    }
  }

  static void write(const Cities& cities, std::string& out) {
    out += std::to_string(cities.size()) + '\n';
    for (const City city : cities) {
      out += std::to_string(city.x) + ' ' + std::to_string(city.y) + '\n';
    }
  }

  /// Optional: the solution, for `solve --format jsonl`.
  static void write_json_fields(const Cities& cities, const Order& order, std::string& out) {
    out += R"(,"order":)";
    append_array(std::span(order).first(cities.size()), out);
  }
};

// Each parameter becomes a flag of `generate`, and a family draws it by its index in this table.
enum : std::size_t { kCities, kWidth };
constexpr std::array<Parameter, 2> kParameters{{
    {"cities", "the number of cities", Unit::count, {2, kMostCities}},
    {"width", "the side of the square that they lie in", Unit::count, {1, kFarthest}},
}};

std::optional<Cities> scatter(Draft<Tour>& draft) {
  Cities cities(draft.draw(kCities));
  const int width = draft.draw(kWidth);
  for (City& city : cities) {
    city.x = draft.random.below(width);
    city.y = draft.random.below(width);
  }
  return cities;
}

constexpr std::array<Family<Tour>, 1> kFamilies{{
    {"scattered", "cities anywhere in a square", "cities=9 width=100", scatter},
}};

}  // namespace

int main(int argc, char** argv) try {
  Catalog catalog;
  catalog.add_puzzle<Tour>({.parameters = kParameters, .families = kFamilies});
  return run_program(argc, argv, catalog);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
