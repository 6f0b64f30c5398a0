#include <pybind11/numpy.h>

#include <mutex>
#include <numeric>

#include "bindings/gil.hpp"
#include "training/environment.hpp"

namespace fourfall::bindings {

// Threads that share an environment take turns, since calls release the GIL.
class VectorEnv {
 public:
  using SavedEpisode = std::pair<std::uint64_t, std::vector<std::int16_t>>;
  using Integers = py::array_t<std::int64_t, py::array::c_style>;

  VectorEnv(const Variant& variant, py::ssize_t count, Bits64 seed, bool auto_reset)
      : VectorEnv(training::Environment::make(variant, checked_count(count), seed, auto_reset)) {}

  explicit VectorEnv(std::unique_ptr<training::Environment> environment)
      : environment_(std::move(environment)), count_(std::ssize(*environment_)) {}

  [[nodiscard]] py::ssize_t size() const { return count_; }

  py::tuple reset() {
    return observe_after([this] { environment_->reset(); });
  }

  py::tuple observe() {
    return observe_after([] {});
  }

  py::tuple step(const Integers& given) {
    if (given.ndim() != 1 || given.size() != count_)
      throw py::value_error("there must be an action for each of " + std::to_string(count_) +
                            " games");
    // A copy, because another thread could change the array between its check and its use.
    const std::vector<std::int64_t> actions(given.data(), given.data() + count_);
    auto rewards = table<float>(environment_->variant().players);
    py::array_t<bool> done(count_);
    const training::RewardBuffers buffers{zeroed(rewards), zeroed(done)};
    const py::tuple seen = observe_after([&] { environment_->step(actions, buffers); });
    return py::make_tuple(seen[0], seen[1], rewards, done);
  }

  std::tuple<std::unique_ptr<VectorEnv>, Integers, Integers> expand() {
    training::Expansion expansion = alone([this] { return environment_->expand(); });
    const auto count = std::ssize(expansion.parents);
    return {std::make_unique<VectorEnv>(std::move(expansion.children)),
            Integers(count, expansion.parents.data()), Integers(count, expansion.actions.data())};
  }

  std::unique_ptr<VectorEnv> take(const Integers& given) {
    const std::vector<std::int64_t> rows = checked_rows(given);
    return std::make_unique<VectorEnv>(alone([&] { return environment_->take(rows); }));
  }

  void put(const Integers& given, VectorEnv& other) {
    const std::vector<std::int64_t> rows = checked_rows(given);
    if (std::ssize(rows) != other.count_)
      throw py::value_error(std::to_string(rows.size()) + " rows cannot take " +
                            std::to_string(other.count_) + " games");
    if (&other == this) {
      std::vector<std::int64_t> all(count_);
      std::iota(all.begin(), all.end(), 0);
      alone([&] { environment_->put(rows, *environment_->take(all)); });
    } else {
      const WithoutGil no_gil;
      const std::scoped_lock lock(mutex_, other.mutex_);
      environment_->put(rows, *other.environment_);
    }
  }

  void load(py::ssize_t row, const Game& game) {
    check_row(row);
    // A copy, because another thread could play on in the game.
    alone([&, copy = game.clone()] { environment_->load(row, *copy); });
  }

  py::array_t<std::int8_t> final_observations() {
    auto observations = table<std::int8_t>(environment_->observation_size());
    alone([this, data = zeroed(observations)] { environment_->observe_ended(data); });
    return observations;
  }

  py::tuple results() {
    auto rewards = table<float>(environment_->variant().players);
    py::array_t<bool> done(count_);
    const training::RewardBuffers buffers{zeroed(rewards), zeroed(done)};
    alone([&] { environment_->write_results(buffers); });
    return py::make_tuple(rewards, done);
  }

  py::array_t<std::int8_t> turns() {
    py::array_t<std::int8_t> turns(count_);
    alone([this, data = turns.mutable_data()] { environment_->write_turns(data); });
    return turns;
  }

  py::array_t<std::uint64_t> keys(bool mirror) {
    py::array_t<std::uint64_t> keys(count_);
    alone([this, mirror, data = keys.mutable_data()] { environment_->write_keys(data, mirror); });
    return keys;
  }

  std::unique_ptr<Game> game(py::ssize_t row) {
    check_row(row);
    return alone([&] { return environment_->game(row); });
  }

  std::vector<SavedEpisode> episodes() {
    return alone([this] {
      std::vector<SavedEpisode> saved;
      for (const auto& episode : environment_->episodes())
        saved.emplace_back(episode.number, episode.actions);
      return saved;
    });
  }

  void restore(const std::vector<SavedEpisode>& saved) {
    std::vector<training::Episode> episodes;
    episodes.reserve(saved.size());
    for (const auto& [number, actions] : saved) episodes.push_back({number, actions});
    alone([&] { environment_->restore(episodes); });
  }

 private:
  static py::ssize_t checked_count(py::ssize_t count) {
    if (count < 1 || count > (1 << 22))
      throw py::value_error("the number of games must be from 1 to 4,194,304");
    return count;
  }

  void check_row(std::int64_t row) const {
    if (row < 0 || row >= count_)
      throw py::index_error("there is no row " + std::to_string(row) + " among " +
                            std::to_string(count_));
  }

  [[nodiscard]] std::vector<std::int64_t> checked_rows(const Integers& given) const {
    std::vector<std::int64_t> rows(given.data(), given.data() + given.size());
    for (const std::int64_t row : rows) check_row(row);
    return rows;
  }

  // An array with a row for each game.
  template <class Element>
  [[nodiscard]] py::array_t<Element> table(std::size_t columns) const {
    return py::array_t<Element>({count_, static_cast<py::ssize_t>(columns)});
  }

  template <class Element>
  static Element* zeroed(py::array_t<Element>& array) {
    std::fill_n(array.mutable_data(), array.size(), Element{});
    return array.mutable_data();
  }

  template <class Work>
  std::invoke_result_t<Work&> alone(Work&& work) {
    const WithoutGil no_gil;
    const std::scoped_lock lock(mutex_);
    return work();
  }

  template <class Work>
  py::tuple observe_after(Work work) {
    auto observations = table<std::int8_t>(environment_->observation_size());
    auto masks = table<bool>(environment_->action_count());
    const training::ObservationBuffers buffers{zeroed(observations), zeroed(masks)};
    alone([&] {
      work();
      environment_->observe(buffers);
    });
    return py::make_tuple(observations, masks);
  }

  std::unique_ptr<training::Environment> environment_;
  py::ssize_t count_;
  std::mutex mutex_;
};

namespace {

py::list layout_of(const Variant& variant) {
  py::list fields;
  for (const ObservationField& field : training::layout_of(variant))
    fields.append(py::make_tuple(field.name, field.shape, field.most));
  return fields;
}

py::bytes observation_of(const Game& game, const py::int_& player) {
  return as_bytes(training::observation_of(game, checked_player(game, player)));
}

}  // namespace

void bind_training(py::module_& module) {
  module.def("observation_layout", &layout_of, py::arg("variant"),
             "The name, shape and greatest value of each field of an observation.");
  module.def("observation", &observation_of, py::arg("game"), py::arg("player"));
  bind_class<VectorEnv>(module, "VectorEnv", "Many games of one variant that step together.")
      .def(py::init<const Variant&, py::ssize_t, Bits64, bool>(), py::arg("variant"),
           py::arg("count"), py::arg("seed"), py::arg("auto_reset") = true)
      .def("__len__", method(&VectorEnv::size))
      .def("reset", method(&VectorEnv::reset))
      .def("observe", method(&VectorEnv::observe))
      .def("step", method(&VectorEnv::step), py::arg("actions"))
      .def("expand", method(&VectorEnv::expand),
           "The children, and the row and action that gave each.")
      .def("take", method(&VectorEnv::take), py::arg("rows"))
      .def("put", method(&VectorEnv::put), py::arg("rows"), py::arg("other"))
      .def("load", method(&VectorEnv::load), py::arg("row"), py::arg("game"))
      .def("final_observations", method(&VectorEnv::final_observations))
      .def("results", method(&VectorEnv::results),
           "What each player got in each game, and which are over.")
      .def("keys", method(&VectorEnv::keys), py::arg("mirror") = false)
      .def("turns", method(&VectorEnv::turns))
      .def("game", method(&VectorEnv::game), py::arg("row"))
      .def("episodes", method(&VectorEnv::episodes),
           "Each row's count of earlier games, and its actions.")
      .def("restore", method(&VectorEnv::restore), py::arg("episodes"));
}

}  // namespace fourfall::bindings
