add_library(puzzlebench_test_main OBJECT main.cpp)
target_link_libraries(puzzlebench_test_main PUBLIC puzzlebench::core GTest::gmock)
puzzlebench_warnings(puzzlebench_test_main)

puzzlebench_tests(core)
target_link_libraries(core_tests PRIVATE rapidcheck)

# These test threads and limits, so one vector target is enough.
string(JOIN : threaded Schedules* SplitSearch* Workers* BricksTable* Chunking* CoreClaims* Quota*
       Rendezvous* Suspension*)
puzzlebench_test(core.schedules core_tests ${threaded})
puzzlebench_test_each_target(core core_tests -${threaded})
puzzlebench_fuzzer(instances fuzz/instances.cpp puzzlebench::core)
