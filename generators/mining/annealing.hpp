#pragma once

// A released path to anneal.
#include "puzzlebench/generators/families/generator.hpp"
