#include <cmath>

#include "bindings/gil.hpp"
#include "search/perft.hpp"
#include "search/solver.hpp"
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
                    const std::vector<int>& played) {
  Limit limit;
  limit.seconds = seconds.value_or(limit.seconds);
  limit.nodes = nodes.value_or(limit.nodes);
  if (std::isnan(limit.seconds)) throw py::value_error("the time limit is not a number");
  return {limit, weak, each_move, advice, seed, stops, book, played, !played.empty()};
}

py::tuple to_tuple(const Evaluation& found) {
  return py::make_tuple(static_cast<int>(found.lower), static_cast<int>(found.upper),
                        found.distance, found.score, found.exact, found.estimate, found.action,
                        found.nodes, found.follow_up);
}

// `games` holds references, since a generator's games would otherwise be freed before the call.
void evaluate(Solver& solver, const std::vector<py::object>& games, const Request& request,
              const py::function& receive) {
  // Copies, because other threads may play on once the GIL is released.
  std::vector<std::unique_ptr<Game>> copies;
  std::vector<const Game*> pointers;
  for (const py::object& game : games) {
    py::detail::make_caster<Game> caster;
    if (!caster.load(game, false)) throw py::type_error("games must hold only core.Game objects");
    pointers.push_back(copies.emplace_back(static_cast<const Game&>(caster).clone()).get());
  }
  const WithoutGil no_gil;
  const auto deliver = [&](std::size_t index, const std::vector<Evaluation>& evaluations) {
    no_gil.with_gil([&] {
      py::list tuples;
      for (const Evaluation& found : evaluations) tuples.append(to_tuple(found));
      call_back(receive, py::make_tuple(index, tuples));
    });
  };
  solver.evaluate(pointers, request, deliver, no_gil.signal_check());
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
    solver.score_boards(variant, cells, request, scores, no_gil.signal_check());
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
  solver.score_states(variant, states, request, deliver, no_gil.signal_check());
}

py::bytes score_frontier(Solver& solver, const book::Frontier& frontier, std::size_t first,
                         std::size_t end) {
  if (first > end || end > frontier.size()) throw py::value_error("no such part of the frontier");
  std::vector<std::int8_t> scores(end - first);
  {
    const WithoutGil no_gil;
    solver.score_frontier(frontier, first, scores, no_gil.signal_check());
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
  module.attr("ILLEGAL") = kIllegalScore;
  module.attr("UNKNOWN") = kUnknownScore;
  module.def("perft", &count_to_depth<perft>, py::arg("game"), py::arg("depth"));
  module.def("count_positions", &count_to_depth<count_positions>, py::arg("game"), py::arg("depth"),
             "The distinct positions after 0, 1, ... depth moves of classic or five.");

  py::class_<Request>(module, "Request", py::module_local(), py::is_final())
      .def(py::init(&new_request), py::kw_only(), py::arg("time") = py::none(),
           py::arg("nodes") = py::none(), py::arg("weak") = false, py::arg("each_move") = false,
           py::arg("advice") = true, py::arg("seed") = 0, py::arg("stops") = py::none(),
           py::arg("book") = py::none(), py::arg("played") = std::vector<int>{});

  py::class_<Solver>(module, "Solver", py::module_local(), py::is_final())
      .def(py::init(&new_solver), py::arg("threads"), py::arg("memory_mb"))
      .def("evaluate", &evaluate, py::arg("games"), py::arg("request"), py::arg("receive"),
           "Call receive(index, [(lower, upper, distance, score, exact, estimate, action, nodes, "
           "follow_up)]) "
           "for each game in order.")
      .def("score_boards", &score_boards, py::arg("variant"), py::arg("boards"), py::arg("request"))
      .def("score_digit_runs", &score_digit_runs, py::arg("variant"), py::arg("runs"),
           py::arg("zero_based"), py::arg("request"), py::arg("receive"),
           "Call receive(bytes) with the int8 scores of the next few runs of moves, and ILLEGAL "
           "for one that does not replay.")
      .def("score_frontier", &score_frontier, py::arg("frontier"), py::arg("first"), py::arg("end"))
      .def_static("check", &Solver::check, py::arg("game"))
      .def_property_readonly("stops", &Solver::stops)
      .def("stop", &Solver::stop)
      .def("clear", &Solver::clear);
}

}  // namespace fourfall::bindings
