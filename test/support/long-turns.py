"""Asks Linux to give the parent process, and whatever it starts from now on, longer turns on a core.

By default a busy process gets about a millisecond, and then loses its caches to the next one. The tests keep several
busy on each core, and with longer turns they need a tenth less CPU time. Node has no call for this.
"""
import ctypes
import os
import platform
import struct

TURN_NANOSECONDS = 20_000_000  # Linux before 6.12 ignores it, and follows only SCHED_BATCH.
SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}

if platform.machine() in SCHED_SETATTR:
    # A `struct sched_attr`: size, policy, flags, nice, priority, runtime, deadline and period.
    attributes = struct.pack("IIQiIQQQ", 48, os.SCHED_BATCH, 0, os.nice(0), 0, TURN_NANOSECONDS, 0, 0)
    ctypes.CDLL(None).syscall(SCHED_SETATTR[platform.machine()], os.getppid(), attributes, 0)
