#!/bin/sh
# Double-click this on a Mac to start the bot. It works on Linux too.

close_after_enter() {
  printf 'Press Enter to finish.'
  read -r _
  exit "$1"
}

cd "$(dirname "$0")" || close_after_enter 1

# A Mac with no Python still has a python3, which fails and offers Apple's developer tools.
if ! python3 -c '' 2>/dev/null; then
  echo 'The bot needs Python. Install it from https://www.python.org/downloads/ and start this again.'
  echo "If your Mac offers to install developer tools, cancel that: the bot doesn't need them."
  close_after_enter 1
fi

trap : INT # Ctrl+C is for the bot
python3 run.py
exit_code=$?
case $exit_code in
  0 | 130) ;;
  *) close_after_enter $exit_code ;;
esac
