# Nobody has measured this card yet. The first `ci/gate` or `kernelgate record` on one fills it in.
format: 1
device: {name: NVIDIA GeForce RTX 4060, arch: sm_89}
cases: {}
