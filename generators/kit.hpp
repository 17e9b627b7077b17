#pragma once

// A released path to Kit.
#include "puzzlebench/generators/families/kit.hpp"
