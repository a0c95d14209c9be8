#!/bin/sh
# Stands in for the start of npm's shim for sh, and then runs that shim's own last line. The start finds the shim's
# folder with subshells, and with tools that the registries do not have for Windows.
basedir='C:\npm'
while IFS= read -r line; do last_line=$line; done </c/npm/slash
eval "$last_line"
