// The files that carry a training from one round to the next, so that a stop loses only one.
#pragma once

#include <fstream>
#include <span>
#include <string>

namespace fourfall::network {

struct RoundFiles {
  std::string folder;
  int number;

  [[nodiscard]] std::string path(int round, const std::string& ending) const {
    return folder + "/" + std::to_string(round) + ending;
  }

  // What the round before has learnt, if there was one.
  void load(auto& learner) const {
    if (number == 0) return;
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(path(number, ".state"), std::ios::binary);
    for (const auto values : learner.state())
      file.read(reinterpret_cast<char*>(values.data()), std::ssize(std::as_bytes(values)));
  }

  void save(auto& learner) const {
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path(number + 1, ".state"), std::ios::binary);
    for (const auto values : learner.state())
      file.write(reinterpret_cast<const char*>(values.data()), std::ssize(std::as_bytes(values)));
    file.close();
    file.open(path(number + 1, ".weights"), std::ios::binary);
    file << learner.rounded();
    file.close();
  }
};

}  // namespace fourfall::network
