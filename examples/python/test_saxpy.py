"""A CUDA kernel through CuPy, which updates y in place: pytest test_saxpy.py"""

import cupy

import kernelgate as kg

SOURCE = r"""
extern "C" __global__ void saxpy(float a, const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}
"""
saxpy_kernel = cupy.RawKernel(SOURCE, "saxpy")
THREADS = 256


@kg.kernel("saxpy/cupy", test={"n": [1, 255, 1000]}, time={"n": [1 << 24]})
def saxpy(c, n):
    a = cupy.float32(1.5)
    x = c.input("x", n, cupy.float32)
    y = c.inout("y", n, cupy.float32)
    blocks = (n + THREADS - 1) // THREADS
    c.launch(lambda: saxpy_kernel((blocks,), (THREADS,), (a, x, y, cupy.int32(n))))
    c.expect(lambda: a * x.astype(cupy.float64) + y)
    c.bytes(12 * n)
