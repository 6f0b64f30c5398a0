// The solver for every variant: it picks the search, keeps its table between calls, and runs it on
// threads. Several threads may call it at once.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "search/disc_solver.hpp"
#include "search/position.hpp"
#include "search/runtime/jobs.hpp"

namespace fourfall {

// The positions of one call, all of one variant. Each is made when a thread comes to it, so a long
// list costs no memory.
struct Positions {
  const Variant& variant;
  std::size_t count;
  std::function<std::optional<Position>(std::size_t index)> at;  // nothing leaves the index out
};

// Where the answers of one call go.
struct Sink {
  // Given one evaluation, or one for each move, on the thread that found them and in any order.
  std::function<void(std::size_t index, std::vector<Evaluation> found)> store;

  // Told on the calling thread, in order, that an index is done with. It may be empty.
  std::function<void(std::size_t index)> deliver{};
};

// Called on the calling thread about every 20 ms. It ends the call by throwing, and may be empty.
using CheckIn = std::function<void()>;

class Solver {
 public:
  Solver(int threads, std::size_t memory_bytes) : threads_(threads), memory_bytes_(memory_bytes) {}

  // The one way in. After a stop, the positions that were not started are left out.
  void evaluate(const Positions& positions, const Request& request, const Sink& sink,
                const CheckIn& check_in = {});

  // Takes up facts that a search of this disc game has proven. Throws std::invalid_argument at one
  // that does not fit, and then forgets everything.
  void restore(const Variant& variant, std::span<const Fact> facts);

  // Makes the calls now in progress return what they have.
  void stop();

  // How often `stop` has been called. As a request's stop token, it lets no later stop be missed.
  [[nodiscard]] std::uint64_t stops() const { return stops_; }

  // Forgets all that was proven and frees the memory.
  void clear();

 private:
  class Call;

  std::shared_ptr<DiscSolver> solver_for(const Variant& variant);

  int threads_;
  std::size_t memory_bytes_;
  std::atomic<std::uint64_t> stops_{0};
  std::mutex mutex_;  // guards what follows
  std::shared_ptr<DiscSolver> disc_solver_;
  std::set<Call*> calls_;
};

}  // namespace fourfall
