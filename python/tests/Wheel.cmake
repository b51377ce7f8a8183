# Packs this build as a wheel, installs that in an empty folder, and runs the tests on it.
cmake_minimum_required(VERSION 3.25)
set(require_gpu "$ENV{KERNELGATE_REQUIRE_GPU}")
include("${CMAKE_CURRENT_LIST_DIR}/../../tests/package/Steps.cmake")
set(ENV{KERNELGATE_REQUIRE_GPU} "${require_gpu}")

expect(0 ".*" "${PYTHON}" -m pip wheel --no-build-isolation --no-deps --no-index "${source}"
  -Ccmake.source-dir=python/tests/prebuilt "-Ccmake.define.BUILD=${BUILD}"
  "-Ccmake.build-type=${CONFIG}")
file(GLOB wheel "${project}/kernelgate-*.whl")
# Not into a venv, which would lack what PYTHON's own venv holds, such as PyTorch.
expect(0 ".*" "${PYTHON}" -m pip install --no-deps --no-index --target site "${wheel}")

set(ENV{PYTHONPATH} "${project}/site")
set(ENV{KERNELGATE_FAKE_SUITE} "${FAKE_SUITE}")
set(echo ECHO_OUTPUT_VARIABLE)
expect(0 " passed" "${PYTHON}" -m pytest -q -rs -p no:cacheprovider "${CMAKE_CURRENT_LIST_DIR}")
file(REMOVE_RECURSE "${scratch}")
