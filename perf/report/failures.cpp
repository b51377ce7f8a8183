#include "report/failures.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace kernelgate::report {
namespace {

using model::VerifiedCase;
using CaseTest = std::function<bool(const VerifiedCase&)>;

// A faulty kernel gets some shapes right by luck, so a trait need not explain every case. One that
// passes counts double, or a wider trait would win by taking in the failures of another cause.
constexpr int weight_of_a_pass = 2;

bool has_trait(const VerifiedCase& verified, std::size_t trait) {
  return std::ranges::count(verified.traits, trait) != 0;
}

std::optional<Distinction> distinction_of(const CaseGroup& group,
                                          const std::vector<VerifiedCase>& all,
                                          const CaseTest& affected) {
  std::optional<Distinction> best;
  int best_score = 0;
  for (const std::size_t trait : group.smallest().traits) {
    if (!std::ranges::all_of(group.cases, [&](auto* c) { return has_trait(*c, trait); })) continue;
    Distinction candidate{trait};
    int score = 0;
    for (const VerifiedCase& other : all) {
      if (other.kernel != group.smallest().kernel) continue;
      const bool has_it = has_trait(other, trait);
      if (other.result.status == model::Status::ok) {
        ++(has_it ? candidate.passing_with : candidate.passing_without);
        if (has_it) score -= weight_of_a_pass;
      } else if (has_it && affected(other)) {
        ++score;
      }
    }
    if (candidate.passing_without > candidate.passing_with && score > best_score) {
      best = candidate;
      best_score = score;
    }
  }
  return best;
}

std::vector<CaseGroup> groups_of(const std::vector<VerifiedCase>& all, const CaseTest& affected) {
  std::vector<CaseGroup> by_cause;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const VerifiedCase& verified : all) {
    if (!affected(verified)) continue;
    const std::string& cause = verified.cause.empty() ? verified.result.message : verified.cause;
    const auto [place, added] = places.try_emplace({verified.kernel, cause}, by_cause.size());
    if (added) by_cause.emplace_back();
    by_cause[place->second].cases.push_back(&verified);
  }

  std::vector<CaseGroup> groups;
  for (CaseGroup& group : by_cause) {
    group.distinction = distinction_of(group, all, affected);
    const auto twin = std::ranges::find_if(groups, [&](const CaseGroup& other) {
      return other.smallest().kernel == group.smallest().kernel && other.distinction &&
             group.distinction && other.distinction->trait == group.distinction->trait;
    });
    if (twin == groups.end()) {
      groups.push_back(std::move(group));
    } else {
      twin->cases.insert(twin->cases.end(), group.cases.begin(), group.cases.end());
    }
  }
  for (CaseGroup& group : groups) {
    std::ranges::stable_sort(group.cases, {}, [](const VerifiedCase* c) { return c->size; });
  }
  return groups;
}

}  // namespace

std::vector<CaseGroup> failure_groups(const std::vector<VerifiedCase>& cases) {
  return groups_of(cases, [](const auto& c) { return c.result.status == model::Status::wrong; });
}

std::vector<CaseGroup> declined_groups(const std::vector<VerifiedCase>& cases) {
  return groups_of(cases, &VerifiedCase::declined);
}

}  // namespace kernelgate::report
