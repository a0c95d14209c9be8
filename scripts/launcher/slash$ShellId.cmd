@echo off
rem The script that npm writes for cmd calls this file. NODE_OPTIONS is saved as in slash$ShellId.
setlocal EnableDelayedExpansion
if defined NODE_OPTIONS set "SLASH_SAVED_NODE_OPTIONS==!NODE_OPTIONS!"
setlocal DisableDelayedExpansion
set "NODE_OPTIONS="

rem Given a bare name, cmd would look in the current folder first, and that may be anyone's project.
set "SLASH_NODE="
for %%n in (node.exe) do set "SLASH_NODE=%%~$PATH:n"
if not defined SLASH_NODE echo slash: error: node.exe is not on PATH>&2& exit /b 1
set "SLASH_NODE=" & "%SLASH_NODE%" "%~dp0start.js" %*
