#include "puzzlebench/core/maze/variants/orders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace puzzlebench::maze {
namespace {

void place_layers(int side, int level, unsigned used, Order& order, std::vector<Order>& orders) {
  if (level == side) return orders.push_back(order);
  for (int layer = 0; layer < side; ++layer) {
    if ((used >> layer & 1) != 0) continue;
    order[level] = static_cast<std::uint8_t>(layer);
    place_layers(side, level + 1, used | 1U << layer, order, orders);
  }
}

}  // namespace

std::vector<Order> orders_by_recursion(int side) {
  std::vector<Order> orders;
  Order order = Stacking{}.order;
  place_layers(side, 0, 0, order, orders);
  return orders;
}

std::vector<Order> orders_by_next_permutation(int side) {
  std::vector<Order> orders;
  Order order = Stacking{}.order;
  do {
    orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.begin() + side));
  return orders;
}

void for_each_order(const std::vector<Order>& orders, int side, SearchState& search,
                    FunctionRef<void(const Stacking&, int)> task) {
  int fixed = 0;
  std::size_t per_order = 1;
  // A task keeps at least three levels of its own, so that setting it up is a small part of it.
  const int usual = side - 2;
  for (; fixed < side && search.should_split(1 + fixed, usual, orders.size() * per_order, kTurns);
       ++fixed) {
    per_order *= kTurns;
  }
  const auto run = [&](std::size_t index) {
    Stacking start{.order = orders[index / per_order]};
    for (int level = fixed - 1; level >= 0; --level, index /= kTurns) {
      start.turns[level] = index % kTurns;
    }
    task(start, fixed);
  };
  const auto name = [&](std::size_t index) {
    return fmt::format("order {}",
                       fmt::join(std::span(orders[index / per_order]).first(side), " "));
  };
  search.for_each_task(orders.size() * per_order, run, name);
}

}  // namespace puzzlebench::maze
