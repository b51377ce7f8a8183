#include "io/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <functional>
#include <random>
#include <system_error>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "io/error.hpp"
#include "io/limits.hpp"

namespace kernelgate::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_file(const fs::path& path, std::string_view action,
                               const std::error_code& code) {
  throw Error(fmt::format("{}: cannot {} it: {}", path.string(), action, code.message()));
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code write_in_place(const fs::path& path, std::string_view bytes,
                               std::ios::openmode mode = std::ios::trunc) {
  std::ofstream out(path, std::ios::binary | mode);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  return out ? std::error_code{} : last_error();
}

// No signal to this process or to its group cuts `work` short, since it runs in a session of its
// own. Windows has no such means.
std::error_code uninterrupted(const std::function<std::error_code()>& work) {
#ifdef _WIN32
  return work();
#else
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    _exit(work().value());
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) return last_error();
  return {WIFEXITED(status) ? WEXITSTATUS(status) : EINTR, std::generic_category()};
#endif
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code no_size;
  if (fs::is_directory(path, no_size)) {
    fail_on_file(path, "read", std::make_error_code(std::errc::is_a_directory));
  }
  const auto refuse_past_limit = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw Error(fmt::format("{}: the file is larger than the limit of {:g} MiB", path.string(),
                            static_cast<double>(max_bytes) / limits::mebibyte));
  };
  std::ifstream in(path, std::ios::binary);
  if (!in) fail_on_file(path, "read", last_error());

  std::string bytes;
  if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
    refuse_past_limit(size);
    bytes.reserve(size);
  }
  std::string block(std::size_t{1} << 16, '\0');
  while (in) {
    in.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(in.gcount()));
    refuse_past_limit(bytes.size());
  }
  if (in.bad()) fail_on_file(path, "read", last_error());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code code;
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  // /dev/stdout may lead to a log that is a regular file, which must not be replaced.
  const bool standard_stream = path == "/dev/stdout" || path == "/dev/stderr";
  if (standard_stream || (fs::exists(old) && !fs::is_regular_file(old))) {
    code = write_in_place(path, bytes, std::ios::app);
    if (code) fail_on_file(path, "write", code);
    return;
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path, code) : path;
  if (!code && target.has_parent_path()) fs::create_directories(target.parent_path(), code);
  if (code) fail_on_file(path, "write", code);

  const fs::path draft =
      target.parent_path() / fmt::format(".kernelgate-{:08x}.tmp", std::random_device{}());
  code = uninterrupted([&] {
    std::error_code failure = write_in_place(draft, bytes);
    if (!failure && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!failure) fs::rename(draft, target, failure);
    return failure;
  });
  if (code) {
    fs::remove(draft, ignored);
    fail_on_file(path, "write", code);
  }
}

}  // namespace kernelgate::io
