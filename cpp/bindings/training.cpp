#include <pybind11/numpy.h>

#include <mutex>

#include "bindings/gil.hpp"
#include "training/environment.hpp"

namespace fourfall::bindings {

// Threads that share an environment take turns, since calls release the GIL.
class VectorEnv {
 public:
  using SavedEpisode = std::pair<std::uint64_t, std::vector<std::int16_t>>;

  VectorEnv(const Variant& variant, py::ssize_t count, Bits64 seed)
      : count_(checked_count(count)),
        row_size_(static_cast<py::ssize_t>(size_of(training::layout_of(variant)))),
        environment_(training::Environment::make(variant, count, seed)),
        action_count_(environment_->game(0)->action_count()) {}

  py::tuple reset() {
    return observe_after([this] { environment_->reset(); });
  }

  py::tuple observe() {
    return observe_after([] {});
  }

  py::tuple step(const py::array_t<std::int64_t, py::array::c_style>& given) {
    if (given.ndim() != 1 || given.size() != count_)
      throw py::value_error("there must be an action for each of " + std::to_string(count_) +
                            " games");
    // A copy, because another thread could change the array between its check and its use.
    const std::vector<std::int64_t> actions(given.data(), given.data() + count_);
    py::array_t<float> rewards({count_, py::ssize_t{environment_->variant().players}});
    py::array_t<bool> done(count_);
    const training::RewardBuffers buffers{zeroed(rewards), zeroed(done)};
    const py::tuple seen = observe_after([&] { environment_->step(actions, buffers); });
    return py::make_tuple(seen[0], seen[1], rewards, done);
  }

  py::array_t<std::int8_t> turns() {
    py::array_t<std::int8_t> turns(count_);
    alone([this, data = turns.mutable_data()] { environment_->write_turns(data); });
    return turns;
  }

  std::unique_ptr<Game> game(py::ssize_t row) {
    if (row < 0 || row >= count_) throw py::index_error("there is no row " + std::to_string(row));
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

  template <class Element>
  static Element* zeroed(py::array_t<Element>& array) {
    std::fill_n(array.mutable_data(), array.size(), Element{});
    return array.mutable_data();
  }

  template <class Work>
  std::invoke_result_t<Work> alone(Work work) {
    const WithoutGil no_gil;
    const std::scoped_lock lock(mutex_);
    return work();
  }

  template <class Work>
  py::tuple observe_after(Work work) {
    py::array_t<std::int8_t> observations({count_, row_size_});
    py::array_t<bool> masks({count_, action_count_});
    const training::ObservationBuffers buffers{zeroed(observations), zeroed(masks)};
    alone([&] {
      work();
      environment_->observe(buffers);
    });
    return py::make_tuple(observations, masks);
  }

  py::ssize_t count_;
  py::ssize_t row_size_;
  std::unique_ptr<training::Environment> environment_;
  py::ssize_t action_count_;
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
  bind_class<VectorEnv>(module, "VectorEnv", "Many games that step together.")
      .def(py::init<const Variant&, py::ssize_t, Bits64>(), py::arg("variant"), py::arg("count"),
           py::arg("seed"))
      .def("reset", method(&VectorEnv::reset))
      .def("observe", method(&VectorEnv::observe))
      .def("step", method(&VectorEnv::step), py::arg("actions"))
      .def("turns", method(&VectorEnv::turns))
      .def("game", method(&VectorEnv::game), py::arg("row"))
      .def("episodes", method(&VectorEnv::episodes),
           "Each row's count of earlier games, and its actions.")
      .def("restore", method(&VectorEnv::restore), py::arg("episodes"));
}

}  // namespace fourfall::bindings
