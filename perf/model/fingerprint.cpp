#include "model/fingerprint.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace kernelgate::model {

std::string fingerprint(std::string_view name) {
  const bool is_one = name.size() == 15 && name.starts_with("id-") &&
                      name.find_first_not_of("0123456789abcdef", 3) == std::string_view::npos;
  if (name.empty() || is_one) return std::string(name);
  // FNV-1a, folded to 48 bits. Stored files depend on it, and std::hash differs between systems.
  std::uint64_t hash = 14695981039346656037U;
  for (const unsigned char c : name) hash = (hash ^ c) * 1099511628211U;
  return fmt::format("id-{:012x}", (hash ^ (hash >> 48)) & 0xFFFF'FFFF'FFFFU);
}

std::string public_device_name(const std::string& name) {
  const std::string host = "host ";
  return name.starts_with(host) ? host + fingerprint(name.substr(host.size())) : name;
}

}  // namespace kernelgate::model
