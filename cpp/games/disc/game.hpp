// A disc game in progress: the rules, and the states so far.
#pragma once

#include "games/disc/actions.hpp"
#include "games/disc/history.hpp"
#include "games/disc/position.hpp"
#include "games/disc/rules.hpp"
#include "games/game.hpp"

namespace fourfall::disc {

class Game final : public fourfall::Game {
 public:
  Game(std::shared_ptr<const Variant> variant, const std::optional<std::string>& position);

  [[nodiscard]] std::unique_ptr<fourfall::Game> clone() const override {
    return std::make_unique<Game>(*this);
  }
  [[nodiscard]] int player() const override { return state().mover + 1; }
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::vector<int> legal_actions() const override;
  [[nodiscard]] std::string position() const override;
  [[nodiscard]] std::vector<std::pair<int, int>> winning_cells() const override;
  [[nodiscard]] Snapshot snapshot() const override;
  [[nodiscard]] std::string mirrored_position() const override;
  [[nodiscard]] std::vector<int> winning_actions() const override;
  [[nodiscard]] MoveDetails describe(int action) const override;
  [[nodiscard]] int action_count() const override { return actions_.count(); }
  [[nodiscard]] std::string token(int action) const override;
  [[nodiscard]] int read_move(std::string_view& word, bool zero_based) const override;

  // A third repetition shows here as a draw.
  [[nodiscard]] const AnyState& state() const { return states_.current(); }
  [[nodiscard]] const History<Bits128>& states() const { return states_; }
  [[nodiscard]] Position position_with_history() const {
    return {state(), states_.drawing_states(variant().one_way_fields), variant().one_way_fields};
  }
  [[nodiscard]] const AnyRules& rules() const { return rules_; }

  // The actions after which the mover can end the turn without having lost, and without leaving
  // the opponent a win within the next turn.
  [[nodiscard]] std::vector<int> safe_actions() const;

  // Whether `player`, from 0, could win within a turn that began now.
  [[nodiscard]] bool threatens(int player) const;

  // The column and row of each empty cell in which a disc would win for `player`, from 0.
  [[nodiscard]] std::vector<std::pair<int, int>> threat_cells(int player) const;

 private:
  void push(int action) override;
  void pop() override { states_.pop(); }
  [[nodiscard]] Move move_for(Choice choice) const {
    return disc::move_for(rules_.geometry, state(), choice);
  }
  [[nodiscard]] std::string why_illegal(Choice choice) const;
  [[nodiscard]] std::vector<std::pair<int, int>> cells_of(Bits128 bits) const;
  [[nodiscard]] int line_owner() const;
  [[nodiscard]] const CatalogueEntry& goal() const;
  [[nodiscard]] bool ended_by_repetition() const;

  AnyRules rules_;
  Actions actions_;
  History<Bits128> states_;
};

}  // namespace fourfall::disc
