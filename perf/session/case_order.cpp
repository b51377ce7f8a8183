#include "session/case_order.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "model/filter.hpp"

namespace kernelgate::session {
namespace {

using supervise::ListedCase;

// Tests that span this much show what a timed case would, and that one is slow to check.
constexpr double wide_span = 1000;

bool all_have_sizes(const ListedCases& cases) {
  return std::ranges::all_of(cases, [](const ListedCase& c) { return c.size.has_value(); });
}

// A case that cannot be set up has no size, and comes last.
void sort_by_size(ListedCases& cases) {
  std::ranges::stable_sort(cases, {}, [](const ListedCase& listed) {
    return listed.size.value_or(std::numeric_limits<double>::infinity());
  });
}

struct SizeRange {
  double least = 0;  // above zero, since an empty case launches nothing
  double most = 0;

  [[nodiscard]] bool wide() const { return least > 0 && most >= wide_span * least; }
};

SizeRange range_of(const ListedCases& cases) {
  SizeRange range;
  for (const ListedCase& listed : cases) {
    const double size = listed.size.value_or(0);
    if (size > 0 && (range.least == 0 || size < range.least)) range.least = size;
    range.most = std::max(range.most, size);
  }
  return range;
}

}  // namespace

std::vector<ListedCases> by_kernel(const ListedCases& cases) {
  std::vector<ListedCases> kernels;
  std::map<std::string, std::size_t> places;
  for (const ListedCase& listed : cases) {
    const auto [place, added] = places.try_emplace(listed.kernel, kernels.size());
    if (added) kernels.emplace_back();
    kernels[place->second].push_back(listed);
  }
  return kernels;
}

bool is_always_verified(const ListedCase& listed, const Options& options) {
  const auto names_it = [&](const auto& glob) { return model::names_exactly(glob, listed.name); };
  return listed.kind == supervise::Kind::test || std::ranges::any_of(options.filters, names_it);
}

CaseOrder order_cases(const ListedCases& selected, const Options& options,
                      supervise::Worker& worker) {
  CaseOrder order;
  ListedCases timed;
  for (const ListedCase& listed : selected) {
    if (is_always_verified(listed, options)) {
      order.cases.push_back(listed);
    } else if (listed.kind == supervise::Kind::time) {
      timed.push_back(listed);
    }
  }
  const auto drop_timed_if_wide = [&] {
    if (range_of(order.cases).wide()) timed.clear();
  };
  // All or none, since a listing's sizes are not in bytes.
  const auto ask_sizes = [&](ListedCases& cases) {
    for (auto listed = cases.begin(); listed != cases.end() && !order.lost; ++listed) {
      auto reply = worker.size(listed->name, options.seed);
      listed->size = reply.result.status == model::Status::ok ? reply.data_bytes : std::nullopt;
      if (!reply.fatal) continue;
      order.lost.emplace(*listed, std::move(reply));
      cases.erase(listed);
      return;
    }
  };

  if (all_have_sizes(order.cases)) drop_timed_if_wide();
  const bool several = order.cases.size() + timed.size() > 1;
  if (several && !(all_have_sizes(order.cases) && all_have_sizes(timed))) {
    ask_sizes(order.cases);
    drop_timed_if_wide();
    ask_sizes(timed);
  }
  if (order.lost) return order;

  sort_by_size(order.cases);
  sort_by_size(timed);
  const double most = range_of(order.cases).most;
  const auto larger = std::ranges::find_if(timed, [&](const ListedCase& listed) {
    return order.cases.empty() || listed.size.value_or(0) > most;
  });
  if (larger != timed.end()) order.cases.push_back(*larger);
  return order;
}

}  // namespace kernelgate::session
