// <windows.h> as MSVC's users meet it. MinGW's standard library turns min and max off, and does not survive them.
#pragma once

#include <bits/stdc++.h>
#include <windows.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define small char
