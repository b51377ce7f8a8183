// Answers the requests of docs/architecture.md.
#pragma once

#include <memory>
#include <string>

namespace kernelgate::worker {

struct Reply {
  std::string json;
  bool fatal = false;  // the CUDA context is dead
};

class Responder {
 public:
  Responder();
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  ~Responder();

  Reply answer(const std::string& request);

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace kernelgate::worker
