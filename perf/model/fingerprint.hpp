// Files that are committed or uploaded tell cards and hosts apart without naming them.
#pragma once

#include <string>
#include <string_view>

namespace kernelgate::model {

// A hash such as "id-3fa9c2d1e0b7", the same on every system. A fingerprint, and an empty name,
// stay as they are.
std::string fingerprint(std::string_view name);

// "host NAME" becomes "host id-...". A card's model is not private, and stays.
std::string public_device_name(const std::string& name);

}  // namespace kernelgate::model
