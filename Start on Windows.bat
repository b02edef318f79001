@echo off
rem Double-click this on Windows to start the bot.

pushd "%~dp0"
if not exist run.py goto still_zipped

rem Windows with no Python still has a python.exe, which fails. So each one is tried.
set python=py -3
%python% -c "pass" 2>nul
if %errorlevel% equ 0 goto found
set python=python
%python% -c "pass" 2>nul
if %errorlevel% equ 0 goto found
echo The bot needs Python. Install it from https://www.python.org/downloads/ and start this again.
pause
exit /b 1

:still_zipped
echo The bot's other files are missing. Right-click the zip, choose Extract All, and start this from the new folder.
pause
exit /b 1

:found
rem In a window of its own, since in this one Ctrl+C would ask "Terminate batch job?"
start "When Stars Align" %python% run.py
