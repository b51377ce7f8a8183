# Stands in for the project in a wheel's build, and installs what BUILD has compiled already.
cmake_minimum_required(VERSION 3.25)
project(prebuilt LANGUAGES NONE)
install(CODE "include([=[${BUILD}/cmake_install.cmake]=])" ALL_COMPONENTS)
