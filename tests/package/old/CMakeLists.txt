# A user's project with old policies.
cmake_minimum_required(VERSION 3.1...3.2)
project(old CXX)
find_package(cleat REQUIRED)
