// Compiled ahead of the library by MinGW, so that the build fails on a call that MSVC deprecates, and /sdl refuses.
#pragma once

// MinGW marks the POSIX names, such as `open`, as MSVC does. Its list of unsafe calls has `memcpy` and lacks `strcpy`.
#define __MINGW_MSVC_COMPAT_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_CPP_OVERLOAD_STANDARD_NAMES 1
#pragma GCC diagnostic error "-Wdeprecated-declarations"

#include <bits/stdc++.h>
#include <fcntl.h>
#include <intrin.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>

#pragma GCC poison getenv _wgetenv strerror _strerror _wcserror asctime ctime gmtime localtime
#pragma GCC poison fopen freopen _wfopen _wfreopen _open _wopen _sopen _wsopen _creat _wcreat setbuf tmpfile tmpnam
#pragma GCC poison sprintf vsprintf _snprintf _snwprintf scanf fscanf sscanf swscanf
#pragma GCC poison strcpy strncpy strcat strncat strtok wcscpy wcsncpy wcscat wcsncat wcstok
#pragma GCC poison mbstowcs wcstombs mbsrtowcs wcsrtombs wctomb wcrtomb u8path

#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>
#include <cleat/external.hpp>
#include <cleat/gl.hpp>
