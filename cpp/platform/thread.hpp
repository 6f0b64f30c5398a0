// Threads with a stack that is large enough for any search. A std::thread gets the system's
// default, which is 128 KiB with musl and 512 KiB on macOS.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace fourfall {

// The deepest search needs under 2 MiB: 250 moves of about 5 KiB, and a drop search below them.
inline constexpr std::size_t kSearchStackBytes = std::size_t{4} << 20;

// Whether the calling thread is known to have kSearchStackBytes of stack left.
bool has_stack_for_search();

// Runs `work`, which must not throw, and waits for it on destruction.
class SearchThread {
 public:
  // Throws std::system_error if the system refuses a thread.
  explicit SearchThread(std::function<void()> work);
  ~SearchThread();
  SearchThread(const SearchThread&) = delete;
  SearchThread& operator=(const SearchThread&) = delete;

 private:
  struct Handle;

  std::function<void()> work_;
  std::unique_ptr<Handle> handle_;
};

}  // namespace fourfall
