// Building and checking proofs. Python reads and writes the files, and asks the solver for moves.
#include <tuple>

#include "bindings/gil.hpp"
#include "games/disc/position_text.hpp"
#include "proof/checker.hpp"
#include "search/strategy.hpp"

namespace fourfall::bindings {
namespace {

// The positions of a proof and their number of moves to the end, as `proof::Verdict`.
using ProofSize = std::pair<std::size_t, std::size_t>;

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void translate_proof_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const proof::ProofError& error) {
    const py::object type = py::module_::import("fourfall.errors").attr("ProofError");
    const py::object instance = type(from_utf8(error.what()));
    if (!error.position.empty()) instance.attr("position") = error.position;
    if (error.line != 0) instance.attr("line") = error.line;
    py::set_error(type, instance);
  }
}

// What a callback returned, as a C++ value.
template <class Value>
Value returned(const py::object& result) {
  try {
    return result.cast<Value>();
  } catch (const py::cast_error&) {
    throw py::type_error("a callback returned a value of the wrong type");
  }
}

// A game that starts where `game` stands, so that it has no history.
disc::Game proof_start(const Game& game) {
  if (!game.variant().is_disc_game()) fail_variant("proofs are for the disc games only");
  return {game.shared_variant(), game.position()};
}

// A checker also holds the loser's positions. In most games they are fewer than the winner's.
std::size_t most_states_for(std::uint32_t most_lines) { return (2 * std::size_t{most_lines}) + 1; }

ProofSize build_proof(const Game& game, const py::int_& winner, std::uint32_t most_lines,
                      const py::function& advise, const py::function& receive) {
  constexpr std::size_t kLinesPerCall = 4096;
  const disc::Game start = proof_start(game);
  const int player = checked_player(start, winner) - 1;
  const auto text_of = [&](const disc::AnyState& state) {
    return disc::write_position(start.variant(), state);
  };
  const WithoutGil no_gil;
  const auto advisor = [&](const disc::AnyState& state, bool quickest) {
    int action = 0;
    no_gil.with_gil([&] {
      action = returned<int>(call_back(advise, py::make_tuple(text_of(state), quickest)));
    });
    return action;
  };
  const auto lines = strategy::build(start, player, advisor, most_lines, no_gil.signal_check());
  proof::Checker checker(start, player, most_states_for(most_lines));
  for (std::size_t first = 0; first < lines.size(); first += kLinesPerCall) {
    std::vector<std::pair<std::string, std::string>> batch;
    for (std::size_t i = first; i < std::min(first + kLinesPerCall, lines.size()); ++i) {
      checker.add(i + 2, lines[i].state, lines[i].action);  // the file's line 1 is the claim
      batch.emplace_back(text_of(lines[i].state), start.token(lines[i].action));
    }
    no_gil.with_gil([&] { call_back(receive, py::make_tuple(batch)); });
  }
  const proof::Verdict verdict = checker.check(no_gil.signal_check());
  return {verdict.positions, verdict.longest};
}

ProofSize check_proof(const Game& game, const py::int_& winner, std::uint32_t most_lines,
                      const py::function& read) {
  using Batch = std::vector<std::tuple<std::size_t, py::str, py::str>>;
  const disc::Game start = proof_start(game);
  proof::Checker checker(start, checked_player(start, winner) - 1, most_states_for(most_lines));
  for (Batch batch; !(batch = returned<Batch>(call_back(read, py::tuple()))).empty();) {
    for (const auto& [line, position, move] : batch)
      checker.add(line, to_utf8(position), to_utf8(move));
  }
  const WithoutGil no_gil;
  const proof::Verdict verdict = checker.check(no_gil.signal_check());
  return {verdict.positions, verdict.longest};
}

}  // namespace

void bind_proofs(py::module_& module) {
  py::register_local_exception_translator(translate_proof_error);
  module.def("build_proof", &build_proof, py::arg("game"), py::arg("winner"), py::arg("most_lines"),
             py::arg("advise"), py::arg("receive"),
             "Build a strategy from the winning actions that advise(position, quickest) gives, and "
             "call receive with lists of (position, move). Returns as check_proof does.");
  module.def("check_proof", &check_proof, py::arg("game"), py::arg("winner"), py::arg("most_lines"),
             py::arg("read"),
             "Check the strategy that read() gives in lists of (line, position, move), up to an "
             "empty one. Returns its number of positions, and the moves of its longest game.");
}

}  // namespace fourfall::bindings
