"""Run by `scripts/dev.py cross PLATFORM [pytest arguments]`, with the build tools on the path."""

import subprocess
import sys

from cross import arm, macos, windows

PLATFORMS = {"arm": arm.main, "macos": macos.main, "windows": windows.main}

if len(sys.argv) < 2 or sys.argv[1] not in PLATFORMS:
    sys.exit(f"name a platform: {', '.join(PLATFORMS)}")
try:
    PLATFORMS[sys.argv[1]](sys.argv[2:])
except subprocess.CalledProcessError as error:
    sys.exit(error.returncode)
