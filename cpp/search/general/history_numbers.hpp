// Gives each set of drawing states a number for the keys, so that what was proven under one game's
// history is never found under another's.
#pragma once

#include <map>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "games/disc/position.hpp"

namespace fourfall::general {

class HistoryNumbers {
 public:
  // 0 for a position without history. A number is never used for a second set, but a set that has
  // been forgotten gets a new one, which only costs its proofs.
  Bits64 number_of(const disc::Position& position) {
    const auto& states = position.drawing_states;
    if (states.empty()) return 0;
    const std::scoped_lock lock(mutex_);
    if (const auto known = numbers_.find(states); known != numbers_.end()) return known->second;
    if (last_ == kLastNumber) throw std::overflow_error("too many histories; clear the solver");
    remembered_states_ += states.size();
    if (remembered_states_ > kMostStates) {
      numbers_.clear();
      remembered_states_ = states.size();
    }
    return numbers_[states] = ++last_;
  }

 private:
  static constexpr Bits64 kLastNumber = (Bits64{1} << 38) - 1;  // what a key has room for
  static constexpr std::size_t kMostStates = 16384;

  std::mutex mutex_;
  std::map<std::vector<disc::AnyState>, Bits64> numbers_;
  std::size_t remembered_states_ = 0;
  Bits64 last_ = 0;
};

}  // namespace fourfall::general
