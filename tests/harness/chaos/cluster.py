"""A two-node Ray cluster in network namespaces that have no route out, and no shared project or cache.

Use it from a process that is already in a namespace of its own (`namespaces.isolated`), which becomes the head's.
Run as a script, this file is one node.
"""

import contextlib
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

HEAD, NODE = "10.77.0.1", "10.77.0.2"
ADDRESS = f"{HEAD}:6379"


class Cluster:
    """One CPU on each node. On the second node, the folder `hidden` is empty."""

    def __init__(self, hidden):
        self.hidden = hidden
        self.folder = tempfile.TemporaryDirectory(prefix="ray-", dir="/tmp")
        self.node_cache = Path(self.folder.name, "node-cache")
        self.head = self.node = None
        self.links = 0

    def __enter__(self):
        os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
        _ip("link add hub type bridge", f"address add {HEAD}/24 dev hub", "link set hub up")
        self.head = self._spawn([], "head", Path(self.folder.name, "head-cache"))
        self.head.stdout.readline()
        self.add_node()
        return self

    def __exit__(self, *error):
        self.kill_node()
        _kill(self.head)
        _ip("link delete hub")
        self.folder.cleanup()

    def add_node(self):
        self.links += 1
        near, far = f"near{self.links}", f"far{self.links}"
        set_up = (
            f"echo && read go && ip link set lo up && ip address add {NODE}/24 dev {far} && ip link set {far} up && "
            f'mount -t tmpfs none {self.hidden} && exec "$@"'
        )
        self.node = self._spawn(["unshare", "--net", "--mount", "sh", "-c", set_up, "sh"], "node", self.node_cache)
        self.node.stdout.readline()
        _ip(f"link add {near} type veth peer name {far} netns {self.node.pid}", f"link set {near} master hub up")
        print(file=self.node.stdin, flush=True)
        if not self.node.stdout.readline():
            raise RuntimeError("the second node did not start")

    def kill_node(self):
        if self.node is not None:
            _kill(self.node)
            subprocess.run(["ip", "link", "delete", f"near{self.links}"], capture_output=True)
            _ip("neighbour flush dev hub")
            self.node = None

    def processes(self):
        import psutil

        sessions = {node.pid for node in (self.head, self.node) if node}
        return [process for process in psutil.process_iter() if _session(process.pid) in sessions]

    def _spawn(self, prefix, role, cache):
        quiet = {"RAY_USAGE_STATS_ENABLED": "0", "FOOTFALL_CACHE": str(cache)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [*prefix, sys.executable, "-P", __file__, role, self.folder.name]
        return subprocess.Popen(command, cwd="/", env=os.environ | quiet, start_new_session=True, **pipes)


def _ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def _session(pid):
    with contextlib.suppress(OSError):
        return os.getsid(pid)


def _kill(process):
    from harness.play.ray_cleanup import clean_up

    clean_up(process.pid, "")
    process.communicate()


def serve(role, folder):
    """`ray start`, with the guards that keep a node from looking anything up. Ends when its input does."""
    from ray.scripts.scripts import start

    from harness.play.ray_cleanup import clean_up
    from harness.play.ray_guards import guard_ray, look_towards

    guard_ray()
    look_towards(ADDRESS)
    options = ["--num-cpus=1", "--num-gpus=0", '--resources={"TPU": 0}', f"--object-store-memory={200 * 2**20}"]
    if role == "head":
        notice_losses = '{"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}'
        options += ["--head", f"--node-ip-address={HEAD}", "--include-dashboard=false", f"--temp-dir={folder}"]
        options += [f"--system-config={notice_losses}"]
    else:
        options += [f"--address={ADDRESS}", f"--node-ip-address={NODE}"]
    ready = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    start.main(options, standalone_mode=False)
    os.write(ready, b"ready\n")
    sys.stdin.read()
    clean_up(os.getpid(), "")


if __name__ == "__main__":
    serve(*sys.argv[1:])
