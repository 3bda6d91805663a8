"""Finds a strategy and the optional stages by name, and deals the options out to them."""

import inspect
from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Any, cast, get_args

from protocol.errors import BadInput

from .shop import Shop
from .strategies import EXTRAS, STRATEGIES
from .strategy import Extra, Objective, Strategy


def assemble(shop: Shop, strategy: str, objective: str, options: Mapping[str, Any]) -> tuple[Strategy, list[Extra]]:
    """Raises `BadInput`, listing what is valid, before any work on the catalog."""
    _check("strategy", strategy, STRATEGIES)
    _check("objective", objective, get_args(Objective))
    main = _load(STRATEGIES[strategy])
    extras = [_load(target) for switch, target in EXTRAS.items() if options.get(switch)]
    valid = {"strategy", "objective", *EXTRAS, *(name for stage in (main, *extras) for name in _options(stage))}
    for name in options:
        _check("option", name, sorted(valid))

    def share(stage: type) -> dict[str, Any]:
        return {name: options[name] for name in _options(stage) if name in options}

    stages = [extra(shop, **share(extra)) for extra in extras]
    return main(shop, cast(Objective, objective), **share(main)), stages


def _check(what: str, name: object, valid: Collection[str]) -> None:
    if not isinstance(name, str) or name not in valid:
        raise BadInput(f"The bundled agent has no {what} {name!r}. Choose from: {', '.join(valid)}.")


def _load(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(import_module(module, __package__), name)


def _options(stage: type) -> list[str]:
    return [each.name for each in inspect.signature(stage).parameters.values() if each.kind is each.KEYWORD_ONLY]
