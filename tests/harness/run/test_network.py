import ipaddress
import json
import re
import subprocess

from tests.harness.run.namespaces import isolated
from tests.harness.run.rig import lay_out
from tests.support import FOOTFALL


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def test_a_local_run_listens_on_and_connects_to_loopback_only(tmp_path):
    """Every system call that names an address is traced, in every process, failed attempts included."""
    lay_out(tmp_path, sessions=100)
    tracer = ["strace", "-f", "--seccomp-bpf", "-qq", "-o", "calls", "-e", "trace=bind,connect,sendto,sendmmsg,listen"]
    command = [*tracer, FOOTFALL, "run", "--workers", 2, "--option", "pause=0.008", "--json"]
    done = subprocess.run(isolated(*command, needs=["strace"]), cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["performance"]["on_ray"]

    calls = (tmp_path / "calls").read_text(errors="replace").splitlines()
    named = [(line, match[1]) for line in calls if (match := re.search(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', line))]
    assert any("bind(" in line for line, _ in named) and any("connect(" in line for line, _ in named)
    assert [line for line, address in named if not is_loopback(address)] == []
