// Takes the same time on every card. wait.cu and wait.py both launch it.
extern "C" __global__ void wait_then_write(int microseconds, int* done) {
  unsigned long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do {
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  } while (now - start < 1000ULL * microseconds);
  *done = 1;
}
