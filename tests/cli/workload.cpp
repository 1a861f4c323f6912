// A program to record: threads, a child process, templates, recursion and an inlined call.

#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <thread>

namespace shop {

volatile unsigned long sink;

__attribute__((always_inline)) inline unsigned long mix(unsigned long value) {
  return value * 6364136223846793005UL / (sink | 3) + 1;
}

template <typename Number> __attribute__((noinline)) void grind(Number count) {
  for (Number i = 0; i < count; i++)
    sink = mix(sink); // the hot line
}

__attribute__((noinline)) void descend(int depth) {
  if (depth > 0)
    descend(depth - 1);
  else
    grind(100000);
  sink = sink + 1;
}

__attribute__((noinline)) void work(int depth) {
  for (timespec used{}; used.tv_sec == 0 && used.tv_nsec < 60000000;) {
    descend(depth);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }
}

} // namespace shop

int main(int count, char **arguments) {
  if (count == 1 && fork() == 0)
    execl(arguments[0], arguments[0], "child", nullptr);
  std::thread helper([] {
    pthread_setname_np(pthread_self(), "helper");
    shop::work(3);
  });
  shop::work(1);
  helper.join();
  wait(nullptr);
}
