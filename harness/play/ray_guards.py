"""The one place that touches Ray's private parts. `pyproject.toml` pins Ray's minor version for its sake."""


def guard_ray() -> None:
    """Keep a node that this process starts from making connections of its own, and start it sooner.

    Even with the dashboard and statistics off, Ray's API server asks cloud metadata addresses what machine it is
    on. The autoscaler's monitor and the log monitor have nothing to do here.
    """
    from ray._private.node import Node

    for method in ("start_api_server", "start_monitor", "start_log_monitor"):
        getattr(Node, method)  # Fail, rather than connect out, if a new Ray has renamed it.
        setattr(Node, method, lambda *arguments, **options: None)


def look_towards(address: str) -> None:
    """Have this process find its own address by the route to the cluster. Ray would use the route to a public one."""
    from ray._private import services

    find = getattr(services, "node_ip_address_from_perspective")  # noqa: B009 - Ray does not export it
    setattr(services, "node_ip_address_from_perspective", lambda other=None: find(other or address))  # noqa: B010
