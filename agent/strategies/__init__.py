"""The strategies and optional stages by name. Each is imported only when it is asked for."""

STRATEGIES = {
    "default": ".default:Default",
    "semantic": ".semantic.strategy:Semantic",
    "starter": ".strategies.starter:Starter",
}
"""Name -> `module:Class` of a `Strategy`, with the module relative to the agent's package."""

EXTRAS: dict[str, str] = {}
"""The option that switches a stage on -> `module:Class` of an `Extra`."""
