#include "puzzlebench/bench/program.hpp"

int main(int argc, char** argv) { return puzzlebench::run_program(argc, argv); }
