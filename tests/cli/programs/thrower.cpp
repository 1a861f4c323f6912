// Functions that are hard to time: they throw, call themselves, or end by jumping to another.
// With an argument, it runs until it is stopped.

#include <cstdio>
#include <stdexcept>
#include <unistd.h>

namespace shop {

[[gnu::noipa]] int parse(int number) {
  if (number % 10 == 0)
    throw std::runtime_error("malformed");
  return number;
}

[[gnu::noipa]] int descend(int depth) { return depth > 0 ? 7 / (1 + descend(depth - 1)) : 0; }

[[gnu::noipa]] int reply(int number) { return usleep(2000) + number; }

[[gnu::noipa]] int forward(int number) { return reply(number + 1); }

} // namespace shop

int main(int argc, char **) {
  int caught = 0;

  std::puts("ready");
  std::fflush(stdout);
  for (int i = 0; i < 100 || argc > 1; i++) {
    try {
      shop::parse(i);
    } catch (const std::exception &) {
      caught++;
    }
    shop::descend(3);
    shop::forward(i);
  }
  std::printf("caught %d\n", caught);
}
