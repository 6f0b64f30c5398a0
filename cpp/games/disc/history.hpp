// The states of one game so far, and the rule that a third repetition draws.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "games/disc/state.hpp"

namespace fourfall::disc {

template <class Bits>
class History {
 public:
  History(const State<Bits>& start, bool can_repeat) : can_repeat_(can_repeat) {
    states_.reserve(kUsualLength);
    push(start);
  }

  [[nodiscard]] bool can_repeat() const { return can_repeat_; }

  // A third repetition shows here as a draw.
  [[nodiscard]] const State<Bits>& current() const { return states_.back(); }

  // How often the current state has occurred, this time included.
  [[nodiscard]] int occurrences() const {
    if (!can_repeat_) return 1;
    State<Bits> state = current();
    if (state.status == Status::kDrawn) state.status = Status::kOpen;
    int count = 1;
    for (std::uint32_t place = earlier_.back(); place != 0; place = earlier_[place - 1])
      count += states_[place - 1] == state ? 1 : 0;
    return count;
  }

  // The states that have stood twice and can still come again, in a fixed order.
  [[nodiscard]] std::vector<State<Bits>> drawing_states(std::uint32_t one_way_fields) const {
    std::vector<State<Bits>> found;
    if (current().status != Status::kOpen) return found;
    for (std::size_t left = second_times_.size(); left > 0; --left) {
      const State<Bits>& state = states_[second_times_[left - 1] - 1];
      if (!current().same_stage(state, one_way_fields)) break;
      found.push_back(state);
    }
    std::sort(found.begin(), found.end());
    return found;
  }

  void push(const State<Bits>& state) {
    states_.push_back(state);
    if (!can_repeat_) return;
    if (states_.size() > latest_.size()) {
      earlier_.clear();
      latest_.assign(std::max<std::size_t>(4 * latest_.size(), kFirstChains), 0);
    }
    while (earlier_.size() < states_.size()) {
      const auto place = static_cast<std::uint32_t>(earlier_.size() + 1);
      earlier_.push_back(std::exchange(latest_like(states_[place - 1]), place));
    }
    if (state.status != Status::kOpen) return;
    const int count = occurrences();
    if (count == kRepetitionsToDraw - 1)
      second_times_.push_back(static_cast<std::uint32_t>(states_.size()));
    if (count == kRepetitionsToDraw) states_.back().status = Status::kDrawn;
  }

  void pop() {
    if (can_repeat_) {
      latest_like(current()) = earlier_.back();
      earlier_.pop_back();
      if (!second_times_.empty() && second_times_.back() == states_.size())
        second_times_.pop_back();
    }
    states_.pop_back();
  }

  void restart() {
    while (states_.size() > 1) pop();
  }

 private:
  static constexpr int kRepetitionsToDraw = 3;
  static constexpr std::size_t kUsualLength = 20;  // small enough for the allocator's quick path
  static constexpr std::size_t kFirstChains = 64;

  // The hash leaves out the status.
  std::uint32_t& latest_like(const State<Bits>& state) {
    return latest_[(state.hash() >> 32) & (latest_.size() - 1)];
  }

  bool can_repeat_;
  std::vector<State<Bits>> states_;
  // States of similar hash are chained by their places, which count from 1, the latest first.
  std::vector<std::uint32_t> latest_;
  std::vector<std::uint32_t> earlier_;
  std::vector<std::uint32_t> second_times_;  // the places where a state stood for the second time
};

}  // namespace fourfall::disc
