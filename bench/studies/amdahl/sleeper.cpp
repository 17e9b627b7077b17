// A program whose serial fraction is known: `sleeper SERIAL_FRACTION THREADS`. It sleeps in place
// of working, so it meets almost no noise, and needs no core for each thread. It answers 0 to one
// board.

#include <chrono>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  constexpr std::chrono::duration<double> kWork{0.8};
  const double serial_fraction = std::stod(argv[1]);
  const int threads = std::stoi(argv[2]);

  std::this_thread::sleep_for(serial_fraction * kWork);
  std::vector<std::thread> team(threads);
  for (std::thread& thread : team)
    thread =
        std::thread([&] { std::this_thread::sleep_for((1 - serial_fraction) * kWork / threads); });
  for (std::thread& thread : team) thread.join();
  std::cout << "#1 0\n";
}
