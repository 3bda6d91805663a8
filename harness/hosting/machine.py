"""How many cores and how much memory this process may really use."""

import math
import os
import sys
from pathlib import Path

import psutil

_MEMORY_SHARE = 0.8
_CGROUP = Path("/sys/fs/cgroup")


def allowed_cores() -> list[int]:
    """The cores that this thread may run on. Empty where the system does not say."""
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def usable_cores() -> int:
    """The cores that affinity and the container's CPU quota leave."""
    cores = len(allowed_cores()) or os.cpu_count() or 1
    quota = _numbers("cpu.max") or _numbers("cpu/cpu.cfs_quota_us") + _numbers("cpu/cpu.cfs_period_us")
    return min(cores, math.ceil(quota[0] / quota[1])) if len(quota) == 2 else cores


def memory_for_agents() -> int:
    """Most of the bytes that are free, within the container's limit."""
    limits = _numbers("memory.max") + _numbers("memory/memory.limit_in_bytes")
    return int(_MEMORY_SHARE * min([psutil.virtual_memory().available, *limits]))


def _numbers(name: str) -> list[int]:
    """The numbers in a cgroup file. "No limit" is written as `max` or `-1`, and so gives none."""
    try:
        return [int(word) for word in (_CGROUP / name).read_text().split() if word.isdigit()]
    except OSError:
        return []
