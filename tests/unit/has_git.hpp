// Wine has no git, and kernelgate does without one.
#pragma once

#include "io/error.hpp"
#include "project/git.hpp"

inline bool has_git() try {
  using namespace kernelgate;
  supervise::run_program({"git", "--version"}, supervise::Errors::discarded, project::git_patience);
  return true;
} catch (const kernelgate::io::Error&) {
  return false;
}
