/* The streams of C++ before it had namespaces. Only these names, since old code reuses std's others. */
#pragma once
#include <iostream>

using std::cerr, std::cin, std::clog, std::cout;
using std::dec, std::endl, std::ends, std::flush, std::hex, std::oct, std::ws;
using std::ios, std::iostream, std::istream, std::ostream, std::streambuf;
