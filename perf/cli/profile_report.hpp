// What `profile` found, and the ways to show it. Each function returns whole lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/counters.hpp"
#include "gate/error.hpp"
#include "gate/run.hpp"
#include "supervise/protocol.hpp"

namespace kernelgate::cli {

struct ProfiledCase {
  gate::Case result;
  std::size_t launches = 0;
  formats::Counters counters;
  std::vector<supervise::CounterRule> rules;
};

struct Profile {
  gate::Device device;
  std::vector<ProfiledCase> cases;
  bool checks_rules = false;
  std::vector<std::string> repeat;  // the words of the command, to which a report adds a filter

  [[nodiscard]] gate::Exit exit_code() const;
  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string annotations() const;
};

}  // namespace kernelgate::cli
