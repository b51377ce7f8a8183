// The build of a Python suite is a folder that its worker fills as it runs:
//   NAME.py         a copy of the suite, which runs as if it lay in the original's place
//   NAME.py.origin  that place
//   modules/        a copy of each of the project's modules that it imported, under its full path
//   used.txt        those modules, and the files that cannot be kept, such as installed packages
//   stamps.txt      what each of them held when the build was found to be good
// Each function takes the copy of the suite.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernelgate::project {

// Empties the folder, and tells this process's workers to fill it. Call it before any thread
// starts.
void begin_python_build(const std::filesystem::path& copy, const std::filesystem::path& suite);

// Adds what `copy` has used to `kept`, which may have run other cases of the same build.
void keep_python_files(const std::filesystem::path& copy, const std::filesystem::path& kept);

struct ChangedFiles {
  std::vector<std::string> kept;
  std::vector<std::string> lost;  // the old build would run today's
};

// Apart from the suite itself. None for a compiled suite.
ChangedFiles files_changed_since(const std::filesystem::path& kept);

}  // namespace kernelgate::project
