#pragma once

#include <cstdint>
#include <vector>

namespace sudoku {

/// The open branches of all lanes, as linked stacks in one pool. What is freed last is used first, so the
/// pool stays as small as the stacks are together, and in the cache.
template <class State>
class BranchStacks {
 public:
  struct Stack {
    /// Place 0 is never used.
    std::uint32_t top = 0;
    std::uint32_t bottom = 0;

    bool empty() const { return top == 0; }
  };

  /// Up to `expected` branches, nothing has to move.
  explicit BranchStacks(std::size_t expected) {
    states_.reserve(expected);
    below_.reserve(expected);
    grow();
  }

  // The states that these return last until the next `push`.

  [[gnu::always_inline]] State& push(Stack& stack) {
    if (free_ == 0) [[unlikely]]
      grow();
    // With arithmetic, since compilers would branch.
    stack.bottom ^= (stack.bottom ^ free_) & (0U - std::uint32_t{stack.empty()});
    return move(free_, stack.top);
  }
  [[gnu::always_inline]] State& pop(Stack& stack) { return move(stack.top, free_); }
  State& popOldest(Stack& stack) {
    std::uint32_t* link = &stack.top;
    for (; below_[*link] != 0; link = &below_[*link]) stack.bottom = *link;
    return move(*link, free_);
  }
  [[gnu::always_inline]] void clear(Stack& stack) {
    below_[stack.empty() ? 0 : stack.bottom] = free_;
    free_ = stack.empty() ? free_ : stack.top;
    stack.top = 0;
  }

  /// From the newest to the oldest.
  template <class Visit>
  [[gnu::always_inline]] void forEach(Stack stack, Visit visit) const {
    for (std::uint32_t place = stack.top; place != 0; place = below_[place]) visit(states_[place]);
  }

 private:
  [[gnu::always_inline]] State& move(std::uint32_t& from, std::uint32_t& to) {
    const std::uint32_t place = from;
    from = below_[place];
    below_[place] = to;
    to = place;
    return states_[place];
  }

  [[gnu::noinline]] void grow() {
    free_ = static_cast<std::uint32_t>(states_.size());
    states_.emplace_back();
    below_.push_back(0);
  }

  std::vector<State> states_;
  std::vector<std::uint32_t> below_;
  /// The top of the unused places.
  std::uint32_t free_ = 0;
};

}  // namespace sudoku
