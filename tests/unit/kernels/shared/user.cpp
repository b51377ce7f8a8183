#include <kernelgate/kernels.hpp>

kernelgate::Sgemm* exported_sgemm() { return kernelgate::kernels::sgemm_auto; }
