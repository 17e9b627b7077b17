// The start of every test program.

#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>

#include "puzzlebench/core/simd/target.hpp"
#include "puzzlebench/core/support/error.hpp"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there are no threads yet.
  ::setenv("RC_PARAMS", "seed=1 max_success=300", 0);  // Set it yourself to try other instances.
  ::testing::InitGoogleMock(&argc, argv);
  try {
    (void)puzzlebench::active_target();
  } catch (const puzzlebench::Error& error) {
    std::cout << error.what() << '\n';
    return kSkipped;
  }
  const int status = RUN_ALL_TESTS();
  const bool none_chosen = ::testing::UnitTest::GetInstance()->test_to_run_count() == 0;
  return none_chosen ? EXIT_FAILURE : status;
}
