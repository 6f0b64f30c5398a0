// The solver for every variant: it picks the search, keeps its table between calls, and runs it on
// threads. Several threads may call it at once.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "games/game.hpp"
#include "search/book_builder.hpp"
#include "search/disc_solver.hpp"
#include "search/runtime/jobs.hpp"

namespace fourfall {

inline constexpr std::int8_t kIllegalScore = -128;
inline constexpr std::int8_t kUnknownScore = -127;

class Solver {
 public:
  using CheckIn = std::function<void()>;
  using Receiver = std::function<void(std::size_t index, std::vector<Evaluation> found)>;
  using ScoreReceiver = std::function<void(std::span<const std::int8_t> scores)>;

  Solver(int threads, std::size_t memory_bytes) : threads_(threads), memory_bytes_(memory_bytes) {}

  // Hands each game's evaluations to `receive`, in order and as soon as they are known. The games
  // must be of one variant. After a stop, games that were not started are left out.
  void evaluate(std::span<const Game* const> games, const Request& request, const Receiver& receive,
                const CheckIn& check_in);

  // Throws if the game's position cannot be evaluated.
  static void check(const Game& game);

  // Writes a score for each column of each board, for a variant with drops only. Checks every
  // board before solving any, and names the first that is impossible.
  void score_boards(const Variant& variant, std::span<const std::int8_t> boards, Request request,
                    std::span<std::int8_t> scores, const CheckIn& check_in);

  // Hands over the score of each state, in order and in runs, within a check-in of when it is
  // known. A missing state scores kIllegalScore. After a stop, the rest are left out.
  void score_states(const Variant& variant, std::span<const std::optional<disc::AnyState>> states,
                    Request request, const ScoreReceiver& receive, const CheckIn& check_in);

  // Writes the score of each position from number `first` on, or kUnknownScore after a stop.
  void score_frontier(const book::Frontier& frontier, std::size_t first,
                      std::span<std::int8_t> scores, const CheckIn& check_in);

  // Makes the calls now in progress return what they have.
  void stop();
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
