"""Runs a command where there is no network but loopback."""

import shutil
import subprocess

import pytest

UNSHARE = ["unshare", "--user", "--map-root-user", "--net", "--mount"]


def isolated(*command, needs=()):
    """The command line. Skips the test where namespaces, or a tool that it `needs`, cannot be had."""
    for tool in ("unshare", "ip", *needs):
        if shutil.which(tool) is None:
            pytest.skip(f"{tool} is not installed")
    if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot make namespaces")
    return [*UNSHARE, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *map(str, command)]
