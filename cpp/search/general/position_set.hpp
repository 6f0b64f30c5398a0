// A hash set of exact keys that numbers them from 0 up, within a fixed amount of memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "platform/pages.hpp"
#include "search/general/game_tree.hpp"

namespace fourfall::general {

template <class Bits>
class PositionSet {
 public:
  explicit PositionSet(std::uint32_t capacity)
      : capacity_(capacity),
        keys_(capacity, true),
        slots_(max_slots(), true),
        slot_count_(std::min<std::uint64_t>(max_slots(), 1024)) {}

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t bytes_used() const {
    return (size_ * sizeof(Key<Bits>)) + (max_slots() * sizeof(std::uint32_t));
  }
  [[nodiscard]] Key<Bits> key_at(std::uint32_t number) const { return keys_[number]; }

  [[nodiscard]] std::optional<std::uint32_t> find(Key<Bits> key) const {
    const std::uint32_t entry = slots_[slot_for(key)];
    return entry == kEmpty ? std::nullopt : std::optional(entry - 1);
  }

  // `make_room` must have allowed for it.
  std::uint32_t insert(Key<Bits> key) {
    std::uint32_t& entry = slots_[slot_for(key)];
    if (entry == kEmpty) {
      keys_[size_] = key;
      entry = ++size_;
    }
    return entry - 1;
  }

  // Takes out the keys from this number on. The last key in is at the end of its run of slots, so
  // taking it out hides no other.
  void truncate(std::uint32_t size) {
    while (size_ > size) slots_[slot_for(keys_[--size_])] = kEmpty;
  }

  [[nodiscard]] bool can_hold(std::uint32_t more) const { return size_ + more <= capacity_; }

  // Returns false, leaving the set unusable, if `interrupted()` does so first.
  template <class Interrupted>
  bool make_room(std::uint32_t more, Interrupted interrupted) {
    if (std::uint64_t{size_ + more} * 2 <= slot_count_ || slot_count_ == max_slots()) return true;
    for (std::uint64_t slot = 0; slot < slot_count_; ++slot) {
      if (interrupted()) return false;
      slots_[slot] = kEmpty;
    }
    slot_count_ = std::min(max_slots(), slot_count_ * 2);
    for (std::uint32_t number = 0; number < size_; ++number) {
      if (interrupted()) return false;
      slots_[slot_for(key_at(number))] = number + 1;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t kEmpty = 0;  // other entries are a position's number plus one

  [[nodiscard]] std::uint64_t max_slots() const { return (std::uint64_t{capacity_} * 5 / 4) + 1; }

  [[nodiscard]] std::uint64_t home_of(Key<Bits> key) const {
    const Bits64 hash =
        hash_combine(hash_combine(key.rest * kGoldenMultiplier, key.discs), Bits64{0});
    return bucket_index(hash, slot_count_);
  }

  [[nodiscard]] std::uint64_t slot_for(Key<Bits> key) const {
    std::uint64_t slot = home_of(key);
    while (slots_[slot] != kEmpty && key_at(slots_[slot] - 1) != key)
      slot = slot + 1 == slot_count_ ? 0 : slot + 1;
    return slot;
  }

  std::uint32_t capacity_;
  std::uint32_t size_ = 0;
  PagedArray<Key<Bits>> keys_;
  PagedArray<std::uint32_t> slots_;
  std::uint64_t slot_count_;
};

}  // namespace fourfall::general
