// `auto` on the shapes of public workloads, with and without tensor cores.
#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

namespace {

namespace kg = kernelgate;

std::vector<kg::SgemmShape> workload_shapes() {
  std::vector<kg::SgemmShape> shapes{
      // Sizes from the training and inference sets of Baidu Research's DeepBench.
      {1760, 16, 1760},
      {1760, 128, 1760},
      {1760, 7000, 1760},
      {2048, 32, 2048},
      {2560, 64, 2560},
      {4096, 16, 4096},
      {4096, 128, 4096},
      {5124, 9124, 1760},
      {35, 8457, 2560},
      {35, 700, 2048},
      {7680, 1, 2560},
      {7680, 4, 2560},
      {7680, 64, 2560},
      {3072, 2, 1024},
      {3072, 1500, 128},
      {1024, 700, 512},
      {512, 16, 512},
      {512, 8, 500000},
      {512, 24000, 1536},
      {128, 1500, 1280},
      {176, 1500, 1408},
      {4224, 1500, 176},
      {64, 1, 1216},
      {4224, 1, 128},
      // Tall, wide and deep.
      {100000, 64, 64},
      {64, 100000, 64},
      {1000000, 16, 16},
      {50000, 256, 32},
      {4096, 1, 4096},
      {64, 64, 100000},
      {256, 256, 32768},
      {4096, 4096, 32}};
  // The n and k of linear layers: attention and MLP at a width of 4096, and GPT-2's at 768.
  constexpr std::pair<kg::Index, kg::Index> layers[]{
      {4096, 4096}, {11008, 4096}, {2304, 768}, {768, 3072}};
  for (const auto& [n, k] : layers) {
    for (const kg::Index batch : {1, 4, 16, 64, 256, 1024, 8192}) shapes.push_back({batch, n, k});
  }
  return shapes;
}

void add_workloads(kg::Kernel& k) {
  using namespace kg::kernels;
  k.source("kernels/gemm/12_auto.cu");
  for (const bool tensor_cores : {true, false}) {
    const auto plan = [=](const kg::SgemmArgs& g) { return sgemm_auto_plan(g, tensor_cores); };
    kg::sgemm(
        [=](const kg::SgemmArgs& g, cudaStream_t s) { return sgemm_planned(plan(g), g, s); },
        {.workspace = [=](const kg::SgemmArgs& g) { return sgemm_planned_workspace(plan(g), g); },
         .timed = {},
         .swept = workload_shapes(),
         .tested = false,
         .prefix = tensor_cores ? "auto/" : "cuda_cores/"})(k);
  }
}

const kg::Register workloads{"sgemm_workload", add_workloads};

}  // namespace
