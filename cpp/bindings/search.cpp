#include <cmath>

#include "bindings/gil.hpp"
#include "bindings/named_tuple.hpp"
#include "games/errors.hpp"
#include "search/network/cost_network.hpp"
#include "search/network/line_network.hpp"
#include "search/network/value_network.hpp"
#include "search/perft.hpp"
#include "search/scores.hpp"
#include "search/table/access.hpp"
#include "text/digit_run.hpp"

namespace fourfall::bindings {
namespace {

constexpr int kMaxThreads = 1024;

std::unique_ptr<Solver> new_solver(int threads, double memory_mb) {
  constexpr double kMostMegabytes = 1 << 30;
  if (threads < 1 || threads > kMaxThreads) throw py::value_error("threads must be from 1 to 1024");
  if (std::isnan(memory_mb) || memory_mb <= 0 || memory_mb > kMostMegabytes)
    throw py::value_error("memory_mb must be above 0 and at most 2**30");
  return std::make_unique<Solver>(threads, static_cast<std::size_t>(memory_mb * (1 << 20)));
}

Request new_request(std::optional<double> seconds, std::optional<std::uint64_t> nodes, bool weak,
                    bool each_move, bool advice, std::uint64_t seed,
                    std::optional<std::uint64_t> stops, const std::shared_ptr<book::Book>& book,
                    const std::vector<int>& played,
                    const std::shared_ptr<network::CostNetwork>& cost_network,
                    const std::shared_ptr<network::ValueNetwork>& value_network,
                    const std::shared_ptr<Watch>& watch, std::optional<int> at_least,
                    const std::shared_ptr<network::LineNetwork>& line_network) {
  Limit limit;
  limit.seconds = seconds.value_or(limit.seconds);
  limit.nodes = nodes.value_or(limit.nodes);
  if (std::isnan(limit.seconds)) throw py::value_error("the time limit is not a number");
  return {limit,           weak,         each_move,    advice,        seed,  stops,   book, played,
          !played.empty(), cost_network, line_network, value_network, watch, at_least};
}

template <class Network>
void bind_network(py::module_& module, const char* name, const char* doc) {
  const auto make = [](const Variant& variant, const py::bytes& weights) {
    return std::make_shared<Network>(variant.shape, std::string_view(weights));
  };
  bind_class<Network, std::shared_ptr<Network>>(module, name, doc)
      .def(py::init(make), py::arg("variant"), py::arg("weights"));
}

NamedTuple answer_type;

py::tuple to_answer(const Evaluation& found) {
  return answer_type.make(static_cast<int>(found.lower), static_cast<int>(found.upper),
                          found.distance, found.score, found.exact, found.estimate, found.action,
                          found.nodes, found.follow_up, found.result_proven() ? 0.0 : found.margin);
}

// A position with its variant, as Python holds it.
struct BoundPosition {
  explicit BoundPosition(const Game& game)
      : variant(game.shared_variant()),
        position(position_of(game)),
        length(game.history().size()) {}

  [[nodiscard]] Bits64 hash() const {
    const auto identity = reinterpret_cast<std::uintptr_t>(position.game.get());
    return hash_combine(position.discs.state.hash(),
                        identity + position.discs.drawing_states.size()) >>
           2;
  }

  std::shared_ptr<const Variant> variant;
  Position position;
  std::size_t length;
};

bool same_position(const BoundPosition& first, const BoundPosition& second) {
  return first.position == second.position && *first.variant == *second.variant;
}

// Copies, because other threads may play on once the GIL is released.
std::vector<BoundPosition> positions_of(const std::vector<py::object>& games) {
  std::vector<BoundPosition> positions;
  positions.reserve(games.size());
  for (const py::object& game : games) {
    if (py::isinstance<BoundPosition>(game)) {
      positions.push_back(game.cast<const BoundPosition&>());
    } else if (py::isinstance<Game>(game)) {
      positions.emplace_back(game.cast<const Game&>());
    } else {
      throw py::type_error("games must hold only core.Game and core.Position objects");
    }
    if (*positions.back().variant != *positions.front().variant)
      fail_variant("games that are solved together must be of one variant");
  }
  return positions;
}

void evaluate(Solver& solver, const std::vector<py::object>& games, const Request& request,
              const py::function& receive, const std::optional<py::function>& check_in,
              std::size_t batch_size) {
  const auto positions = positions_of(games);
  if (positions.empty()) return;
  const WithoutGil no_gil;
  std::vector<std::vector<Evaluation>> found(positions.size());
  const auto position = [&](std::size_t index) { return positions[index].position; };
  const auto store = [&](std::size_t index, std::vector<Evaluation> evaluations) {
    found[index] = std::move(evaluations);
  };
  std::size_t ready = 0;
  std::size_t received = 0;
  const auto hand_over = [&] {
    no_gil.with_gil([&] {
      for (; received < ready; ++received) {
        py::list answers;
        for (const Evaluation& each : std::exchange(found[received], {}))
          answers.append(to_answer(each));
        call_back(receive, py::make_tuple(received, answers));
      }
    });
  };
  const auto deliver = [&](std::size_t index) {
    ready = index + 1;
    if (ready - received >= batch_size) hand_over();
  };
  const auto check = [&, check_signals = no_gil.signal_check()] {
    check_signals();
    if (check_in) no_gil.with_gil([&] { call_back(*check_in, py::make_tuple()); });
  };
  solver.evaluate({*positions.front().variant, positions.size(), position}, request,
                  {store, deliver}, check);
  if (received < ready) hand_over();
}

void restore(Solver& solver, const Variant& variant, const py::bytes& block) {
  const std::string_view bytes(block);
  if (bytes.size() % sizeof(Fact) != 0) throw py::value_error("a fact is cut short");
  std::vector<Fact> facts(bytes.size() / sizeof(Fact));
  std::ranges::copy(bytes, reinterpret_cast<char*>(facts.data()));
  const WithoutGil no_gil;
  solver.restore(variant, facts);
}

py::bytes stored(std::span<const Fact> facts) {
  return {reinterpret_cast<const char*>(facts.data()), facts.size_bytes()};
}

py::bytes score_fact(const BoundPosition& self, int target, int bound, std::uint64_t nodes) {
  if (!self.variant->is_drop_game()) fail_variant(self.variant->name() + " has no scores");
  if (bound <= -kInfinity || bound >= kInfinity) throw py::value_error("no score is so large");
  const disc::AnyState& state = self.position.discs.state;
  return stored(std::array{
      Fact::of({{}, state.own, state.enemy}, Fact::Subject::kScore, target, bound, nodes)});
}

void bind_watch(py::module_& module) {
  bind_class<Watch, std::shared_ptr<Watch>>(module, "Watch", "What a search tells while it runs.")
      .def(py::init<bool>(), py::arg("keeps_facts"))
      .def("so_far", [](const Watch& self) { return to_answer(self.so_far()); })
      .def(
          "take_facts", [](Watch& self) { return stored(self.take_facts()); },
          "What was costly to prove since the last call, for Solver.restore.");
}

void bind_position(py::module_& module) {
  bind_class<BoundPosition>(
      module, "Position",
      "As much of a game as its value depends on. Equal ones have equal values.")
      .def(py::init<const Game&>(), py::arg("game"))
      .def_property_readonly(
          "length", [](const BoundPosition& self) { return self.length; },
          "The moves that its game had.")
      .def_property_readonly(
          "has_history",
          [](const BoundPosition& self) { return !self.position.discs.drawing_states.empty(); },
          "Whether some position would be a draw by repetition.")
      .def("score_fact", &score_fact, py::arg("target"), py::arg("bound"), py::arg("nodes"),
           "For Solver.restore: a proven answer to whether the score is at least the target.")
      .def("__eq__", &same_position, py::is_operator())
      .def("__hash__", [](const BoundPosition& self) { return self.hash(); });
  py::type::of<Game>().attr("search_position") =
      py::cpp_function([](const Game& game) { return BoundPosition(game); },
                       py::name("search_position"), py::is_method(py::type::of<Game>()));
}

py::bytes score_boards(Solver& solver, const Variant& variant, const py::bytes& boards,
                       const Request& request) {
  const auto cells = as_int8(boards);
  const auto board_size = static_cast<std::size_t>(variant.shape.cell_count());
  if (cells.size() % board_size != 0)
    throw py::value_error("boards must hold a whole number of grids");
  std::vector<std::int8_t> scores(cells.size() / board_size * variant.shape.columns);
  {
    const WithoutGil no_gil;
    fourfall::score_boards(solver, variant, cells, request, scores, no_gil.signal_check());
  }
  return as_bytes(scores);
}

void score_digit_runs(Solver& solver, const Variant& variant, const std::vector<py::str>& runs,
                      bool zero_based, const Request& request, const py::function& receive) {
  if (!variant.has_digit_runs())
    throw py::value_error("runs of digits need classic or five, on at most 9 columns");
  const disc::DigitRunReader reader(variant, zero_based);
  std::vector<std::optional<disc::AnyState>> states;
  states.reserve(runs.size());
  for (const py::str& run : runs) states.push_back(reader.state_after(to_utf8(run)));
  const WithoutGil no_gil;
  const auto deliver = [&](std::span<const std::int8_t> scores) {
    no_gil.with_gil([&] { call_back(receive, py::make_tuple(as_bytes(scores))); });
  };
  fourfall::score_states(solver, variant, states, request, deliver, no_gil.signal_check());
}

py::bytes score_frontier(Solver& solver, const book::Frontier& frontier, std::size_t first,
                         std::size_t end, const std::optional<Request>& request) {
  if (first > end || end > frontier.size()) throw py::value_error("no such part of the frontier");
  std::vector<std::int8_t> scores(end - first);
  {
    const WithoutGil no_gil;
    fourfall::score_frontier(solver, frontier, first, scores, request.value_or(Request{}),
                             no_gil.signal_check());
  }
  return as_bytes(scores);
}

template <auto Count>
auto count_to_depth(const Game& game, const py::int_& depth) {
  if (depth < py::int_(0) || depth > py::int_(kMaxPerftDepth))
    throw py::value_error("depth must be from 0 to 1000");
  const auto moves = depth.cast<int>();
  const auto copy = game.clone();
  const WithoutGil no_gil;
  return Count(*copy, moves, no_gil.signal_check());
}

}  // namespace

void bind_search(py::module_& module) {
  answer_type.define(
      module, "fourfall.core.Answer",
      "The value of a position or a move. The bounds are -1, 0 or 1.",
      {"lower", "upper", "distance", "score", "exact", "estimate", "action", "nodes", "follow_up"},
      {"margin"});
  bind_position(module);
  bind_watch(module);
  module.attr("ILLEGAL") = kIllegalScore;
  module.attr("UNKNOWN") = kUnknownScore;
  module.def("perft", &count_to_depth<perft>, py::arg("game"), py::arg("depth"));
  module.def("count_positions", &count_to_depth<count_positions>, py::arg("game"), py::arg("depth"),
             "The distinct positions after 0, 1, ... depth moves of classic or five.");

  bind_network<network::CostNetwork>(module, "CostNetwork", "Steers the proofs of one game.");
  bind_network<network::LineNetwork>(module, "LineNetwork", "Steers the proofs of classic 7x6.");
  bind_network<network::ValueNetwork>(module, "ValueNetwork", "Guesses where there is no proof.");

  bind_class<Request>(module, "Request", "What a solver is asked, and its limits.")
      .def(py::init(&new_request), py::kw_only(), py::arg("time") = py::none(),
           py::arg("nodes") = py::none(), py::arg("weak") = false, py::arg("each_move") = false,
           py::arg("advice") = true, py::arg("seed") = 0, py::arg("stops") = py::none(),
           py::arg("book") = py::none(), py::arg("played") = std::vector<int>{},
           py::arg("cost_network") = py::none(), py::arg("value_network") = py::none(),
           py::arg("watch") = py::none(), py::arg("at_least") = py::none(),
           py::arg("line_network") = py::none());

  bind_class<Solver>(module, "Solver", "The searches, with the table that they keep between calls.")
      .def(py::init(&new_solver), py::arg("threads"), py::arg("memory_mb"))
      .def("evaluate", &evaluate, py::arg("games"), py::arg("request"), py::arg("receive"),
           py::arg("check_in") = py::none(), py::arg("batch_size") = 1,
           "Call receive(index, answers) for each game or position, in order, and check_in() about "
           "every 20 ms. Answers wait until batch_size are ready, or the last is.")
      .def("restore", &restore, py::arg("variant"), py::arg("facts"))
      .def("score_boards", &score_boards, py::arg("variant"), py::arg("boards"), py::arg("request"))
      .def("score_digit_runs", &score_digit_runs, py::arg("variant"), py::arg("runs"),
           py::arg("zero_based"), py::arg("request"), py::arg("receive"),
           "Call receive(bytes) with the int8 scores of the next few runs of moves, and ILLEGAL "
           "for one that does not replay.")
      .def("score_frontier", &score_frontier, py::arg("frontier"), py::arg("first"), py::arg("end"),
           py::arg("request") = py::none())
      .def_static("check", &check_searchable, py::arg("game"))
      .def_property_readonly("stops", method(&Solver::stops))
      .def("stop", method(&Solver::stop))
      .def("clear", method(&Solver::clear));
}

}  // namespace fourfall::bindings
