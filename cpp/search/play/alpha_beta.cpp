#include "search/play/alpha_beta.hpp"

#include <algorithm>
#include <cmath>

#include "games/disc/actions.hpp"
#include "games/disc/families.hpp"
#include "games/disc/hints.hpp"
#include "search/general/game_tree.hpp"
#include "search/runtime/move_picker.hpp"

namespace fourfall::play {
namespace {

constexpr int kWin = 30'000;  // less one for each move on the way
constexpr int kMaxDepth = 100;
constexpr int kNearWin = kWin - (4 * kMaxDepth);
constexpr int kDepthAlwaysSearched = 2;

// Remembers values by hash, which is good enough for a guess.
class HeuristicTable {
 public:
  enum class Bound : std::uint8_t { kNone, kLower, kUpper, kExact };
  struct Entry {
    std::uint32_t check = 0;
    std::int16_t value = 0;
    std::int8_t depth = 0;
    Bound bound = Bound::kNone;
    disc::Move best{};
  };

  explicit HeuristicTable(const Limit& limit)
      : index_bits_(limit.nodes < 20'000 || limit.seconds < 0.005 ? 10 : 16),
        entries_(std::size_t{1} << index_bits_) {}

  Entry& slot(Bits64 hash) { return entries_[hash >> (64 - index_bits_)]; }
  static std::uint32_t check_of(Bits64 hash) { return static_cast<std::uint32_t>(hash >> 16); }

  // A win is stored as its distance from the position, not from the root.
  static int shifted(int value, int plies) {
    return std::abs(value) < kNearWin ? value : value + (value > 0 ? plies : -plies);
  }

 private:
  int index_bits_;
  std::vector<Entry> entries_;
};

template <disc::GameRules R>
class AlphaBeta {
 public:
  using State = typename R::State;

  AlphaBeta(const Variant& variant, NodeCounter& counter)
      : tree_(variant), actions_(variant), counter_(counter), table_(counter.budget().limit) {
    for (auto& by_kind : history_) {
      for (int column = 0; column < tree_.rules.geometry.columns; ++column) {
        for (int row = 0; row < tree_.rules.geometry.rows; ++row) {
          by_kind[0][bit_index(tree_.rules.geometry, column, row)] =
              kMaxColumns - distance_from_centre(tree_.rules.geometry.columns, column);
        }
      }
    }
  }

  std::vector<Guess> run(const disc::Position& position, std::span<const int> actions,
                         bool each_move) {
    tree_.set_history(position, 0);  // it makes no keys
    const State state = tree_.narrowed(position.state);
    std::vector<Option> options;
    for (const int action : actions)
      options.push_back(
          {disc::move_for(tree_.rules.geometry, state, actions_.choice_at(action)), action, 0});
    for (int depth = 1; depth <= kMaxDepth && !aborted_; ++depth) {
      counts_nodes_ = depth > kDepthAlwaysSearched;
      reached_horizon_ = false;
      deepen(state, options, depth, each_move);
      const auto decided = [](const Option& option) { return std::abs(option.value) >= kNearWin; };
      if (!reached_horizon_ ||
          (each_move ? std::ranges::all_of(options, decided) : decided(options.front())))
        break;
    }
    std::vector<Guess> guesses;
    guesses.reserve(options.size());
    for (const Option& option : options)
      guesses.push_back({option.action, 1 / (1 + std::exp(-option.value / disc::kAdvantageScale))});
    return guesses;
  }

 private:
  struct Option {
    disc::Move move;
    int action;
    int value;
  };

  // Values every option one move deeper and sorts them. If the counter runs out, the old values
  // stay, but an option that has already beaten the old favourite takes its place, and those that
  // have just been found to lose go last.
  void deepen(const State& state, std::vector<Option>& options, int depth, bool each_move) {
    std::vector<Option> deeper = options;
    int best = -kWin;
    std::size_t favourite = 0;
    for (std::size_t i = 0; i < deeper.size(); ++i) {
      // The window lets ties through, so that they can go to the move nearest the centre.
      deeper[i].value =
          value_after(state, deeper[i].move, depth - 1, 1, each_move ? -kWin : best - 1, kWin);
      if (aborted_) {
        if (each_move) return;
        if (best <= -kNearWin) {
          std::rotate(options.begin(), options.begin() + i, options.end());
        } else if (favourite > 0) {
          std::swap(options[favourite] = deeper[favourite], options[0]);
        }
        return;
      }
      if (deeper[i].value > best) favourite = i;
      best = std::max(best, deeper[i].value);
    }
    std::ranges::sort(deeper, {}, [&](const Option& option) {
      return std::pair(-option.value, actions_.rank(option.action));
    });
    options = std::move(deeper);
  }

  // For the player who makes the move, who may also have the next one.
  int value_after(const State& state, disc::Move move, int depth, int ply, int alpha, int beta) {
    const State next = tree_.after(state, move);
    return next.mover == state.mover ? search(next, depth, ply, alpha, beta)
                                     : -search(next, depth, ply, -beta, -alpha);
  }

  int search(const State& state, int depth, int ply, int alpha, int beta) {
    if (state.status == disc::Status::kWon) return kWin - ply;
    if (state.status == disc::Status::kLost) return ply - kWin;
    aborted_ = aborted_ || (counts_nodes_ && !counter_.step());
    const auto moves = tree_.rules.moves(state);
    if (aborted_ || moves.empty()) return 0;
    if (disc::wins_at_once(tree_.rules, state)) return kWin - ply - 1;
    if (ply >= 2 * kMaxDepth ||
        (depth <= 0 && (depth < -kLongestExtension || disc::is_quiet(tree_.rules, state)))) {
      reached_horizon_ = true;
      return disc::advantage(tree_.rules, state);
    }
    const Bits64 hash = state.hash();
    const HeuristicTable::Entry known = table_.slot(hash);
    const bool hit = known.bound != HeuristicTable::Bound::kNone &&
                     known.check == HeuristicTable::check_of(hash);
    if (hit && known.depth >= depth) {
      const int value = HeuristicTable::shifted(known.value, -ply);
      if ((known.bound != HeuristicTable::Bound::kUpper || value <= alpha) &&
          (known.bound != HeuristicTable::Bound::kLower || value >= beta)) {
        reached_horizon_ = true;
        return value;
      }
    }
    const auto [value, best] = search_moves(
        state, moves, hit ? std::optional(known.best) : std::nullopt, depth, ply, alpha, beta);
    HeuristicTable::Bound bound =
        value >= beta ? HeuristicTable::Bound::kLower : HeuristicTable::Bound::kExact;
    if (value <= alpha) bound = HeuristicTable::Bound::kUpper;
    table_.slot(hash) = {HeuristicTable::check_of(hash),
                         static_cast<std::int16_t>(HeuristicTable::shifted(value, ply)),
                         static_cast<std::int8_t>(depth), bound, best};
    return value;
  }

  std::pair<int, disc::Move> search_moves(const State& state,
                                          const disc::MoveSet<typename R::Bits>& moves,
                                          std::optional<disc::Move> hint, int depth, int ply,
                                          int alpha, int beta) {
    std::array<disc::Move, disc::kMaxMoves> listed;
    MovePicker picker;
    int count = 0;
    moves.for_each([&](disc::Move move) {
      listed[count] = move;
      picker.add_if(true, count++, move == hint ? kMaxHistory + 1 : history_of(state, move));
    });
    std::pair<int, disc::Move> best{-kWin, listed[0]};
    for (bool first = true; !picker.empty() && best.first < beta && !aborted_; first = false) {
      const disc::Move move = listed[picker.take_best()];
      // After the first move, a null window shows cheaply that most others are no better.
      int value = value_after(state, move, depth - 1, ply + 1, alpha, first ? beta : alpha + 1);
      if (!first && value > alpha && value < beta)
        value = value_after(state, move, depth - 1, ply + 1, alpha, beta);
      if (value > best.first) best = {value, move};
      alpha = std::max(alpha, value);
    }
    if (best.first >= beta && depth > 0) {
      int& history = history_of(state, best.second);
      history = std::min(kMaxHistory, history + (depth * depth));
    }
    return best;
  }

  int& history_of(const State& state, disc::Move move) {
    return history_[state.mover][static_cast<int>(move.kind)][move.bit];
  }

  static constexpr int kLongestExtension = 3;
  static constexpr int kMaxHistory = 1 << 18;

  general::GameTree<R> tree_;
  disc::Actions actions_;
  NodeCounter& counter_;
  HeuristicTable table_;
  std::array<std::array<std::array<int, kMaxGridBits>, disc::kKinds>, 2> history_{};
  bool counts_nodes_ = false;
  bool aborted_ = false;
  bool reached_horizon_ = false;
};

}  // namespace

std::vector<Guess> look_ahead(const Variant& variant, const disc::Position& position,
                              std::span<const int> actions, bool each_move, NodeCounter& counter) {
  return disc::with_rules(variant, [&]<class R>(const R& /*rules*/) {
    return AlphaBeta<R>(variant, counter).run(position, actions, each_move);
  });
}

}  // namespace fourfall::play
