#pragma once
#include <iomanip>
#include "iostream.h"

using std::resetiosflags, std::setbase, std::setfill, std::setiosflags, std::setprecision, std::setw;
