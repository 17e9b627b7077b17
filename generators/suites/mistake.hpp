#pragma once

// A released path to Mistake.
#include "puzzlebench/generators/families/kit.hpp"
