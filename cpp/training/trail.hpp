// A growing list that is cheap to copy, for the past of a game that a search copies again and
// again.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace fourfall::training {

// Each copy has its own latest items, up to `kChunkSize`. The older ones are in a chain of chunks
// that never change, so copies share them, on any thread.
template <class Item, std::uint8_t kChunkSize>
class Trail {
 public:
  [[nodiscard]] bool empty() const { return size_ == 0; }

  void push(const Item& item) {
    if (size_ == kChunkSize) [[unlikely]]
      seal_chunk();
    latest_[size_++] = item;
  }

  void clear() {
    size_ = 0;
    older_.reset();
  }

  // The latest item that `matches`, or null.
  template <class Predicate>
  const Item* find_last(Predicate matches) const {
    for (int index = size_ - 1; index >= 0; --index) {
      if (matches(latest_[index])) return &latest_[index];
    }
    for (const Chunk* chunk = older_.get(); chunk != nullptr; chunk = chunk->older.get()) {
      for (int index = kChunkSize - 1; index >= 0; --index) {
        if (matches(chunk->items[index])) return &chunk->items[index];
      }
    }
    return nullptr;
  }

  // The oldest first.
  [[nodiscard]] std::vector<Item> items() const {
    std::vector<Item> reversed;
    find_last([&](const Item& item) {
      reversed.push_back(item);
      return false;
    });
    return {reversed.rbegin(), reversed.rend()};
  }

 private:
  using Items = std::array<Item, kChunkSize>;

  struct Chunk {
    Chunk(const Items& full, std::shared_ptr<const Chunk> before)
        : items(full), older(std::move(before)) {}
    // Frees the chain in a loop, since recursion would overflow the stack after a very long game.
    ~Chunk() {
      while (older.use_count() == 1) older = std::shared_ptr(older->older);
    }

    Items items;
    std::shared_ptr<const Chunk> older;
  };

  void seal_chunk() {
    older_ = std::make_shared<const Chunk>(latest_, std::move(older_));
    size_ = 0;
  }

  Items latest_{};
  std::uint8_t size_ = 0;
  std::shared_ptr<const Chunk> older_;
};

}  // namespace fourfall::training
