"""The strategies and optional stages by name. Each is imported only when it is asked for."""

STRATEGIES = {
    "default": ".default:Default",
    "semantic": ".semantic.strategy:Semantic",
    "starter": ".strategies.starter:Starter",
    "fusion": ".strategies.fusion:Fusion",
    "consistency": ".strategies.consistency:Consistency",
    "hybrid": ".strategies.hybrid:Hybrid",
    "tracks": ".strategies.tracks:Tracks",
    "coverage": ".strategies.coverage:Coverage",
}
"""Name -> `module:Class` of a `Strategy`, with the module relative to the agent's package."""

EXTRAS = {
    "memory": ".extras.memory:Memory",
    "llm": ".extras.reranker:Reranker",
}
"""The option that switches a stage on -> `module:Class` of an `Extra`."""
