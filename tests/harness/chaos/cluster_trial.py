"""Plays one run on the two-node cluster, loses a node half-way, and prints what it saw as JSON."""

import json
import sys
from pathlib import Path

from tests.harness.chaos.cluster import ADDRESS, Cluster
from tests.harness.run.rig import launch, wait_for


def main(project):
    with Cluster(hidden=project) as cluster:
        options = ("--address", ADDRESS, "--option", "pause=0.004", "--json")
        command = launch(project, "run", *options, env={"SHOP_TOKEN": "canary-in-the-environment"})
        wait_for(lambda: command.poll() is not None or list(cluster.node_cache.glob("shipped/*/0/played-here")))
        arrived = [path for path in cluster.node_cache.glob("shipped/**/*") if path.is_file()]
        seen = {"files": sorted(path.name for path in arrived if path.suffix not in (".lock", ".pyc"))}
        cluster.kill_node()
        output, notes = command.communicate()
        seen["stopped"] = launch(project, "run", "--address", ADDRESS, "--agent", "needs_env.py").communicate()[1]
    print(json.dumps({**seen, "notes": notes, "run": json.loads(output)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
