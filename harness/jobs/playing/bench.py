"""An agent and a catalog, checked and hashed, with the workers that play them. Every job that plays begins here."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Self

from generators.script import ScriptWriter
from harness.hosting.process import Limits
from harness.hosting.reads import Places, Reads, settle
from harness.hosting.source import agent_source, file_digest
from harness.hosting.spec import AgentSpec, agent_spec
from harness.inputs.catalog import DEMO, load_catalog
from harness.inputs.dataset import Dataset, load_dataset
from harness.inputs.settings import CONFIG_FILE, KIT_CATALOG, KIT_DATASET, Settings
from harness.jobs.playing.listener import Listener
from harness.play.budget import DEFAULT_MAX_CALLS, Budget
from harness.play.cluster.shipping import pack
from harness.play.engine import Engine
from harness.play.pool import Pool
from harness.play.seat import SeatPlan
from protocol.errors import BadInput


class Bench:
    """Use it in a `with` block. No agent starts until `pool` is asked to."""

    def __init__(self, settings: Settings, listener: Listener | None = None) -> None:
        self.settings, self.listener = settings, listener or Listener()
        self.spec = agent_spec(settings)
        if settings.catalog is None and not self.spec.is_bundled:
            raise BadInput(
                f"there is no catalog for the agent {self.spec.label}: {KIT_CATALOG} does not exist.\n"
                "Name one with --catalog FILE, run `footfall fetch` for the kit's, or try --catalog demo."
            )
        self.budget = Budget(max_calls=settings.max_calls, max_tokens=settings.max_tokens)
        self._cap_if_billed()
        with ExitStack() as stack, ThreadPoolExecutor(1) as aside:
            self._engine = Engine(settings)
            stack.callback(self._engine.close)
            source = aside.submit(agent_source, self.spec)
            self.catalog = load_catalog(settings.catalog or DEMO, mapping=settings.map)
            self.source = source.result()
            self.catalog_path = self.catalog.path
            """What the agent is given."""
            self.writer = ScriptWriter(self.catalog.listings)
            self.declared_files = self._hash_declared()
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, frames: TracebackType | None
    ) -> None:
        self._stack.close()

    def variant(
        self, *, settings: Settings | None = None, spec: AgentSpec | None = None, catalog_path: Path | None = None
    ) -> "Bench":
        """Another agent, or the same one set up differently, on this bench's catalog, Ray and budget.

        It is closed with this bench, or earlier by `pool.close()`.
        """
        other = copy(self)
        vars(other).pop("pool", None)
        other.settings, other.catalog_path = settings or self.settings, catalog_path or self.catalog_path
        other.spec = spec or (agent_spec(settings) if settings else self.spec)
        if settings is not None:
            other.source = agent_source(other.spec)
            other.declared_files = other._hash_declared()
        other._cap_if_billed()
        return other

    def introduce(self) -> None:
        """Say which agent and catalog were chosen."""
        agent = f"{self.spec.label} ({self.source.digest[:12]})"
        if self.spec.url is not None:
            version = self.source.declared_version
            agent += f", which declares version {version}" if version else ", which declares no version"
        self.listener.note(f"Agent:    {agent}")
        self.listener.note(f"Catalog:  {self.catalog.name}, {len(self.catalog.listings):,} products")
        for note in self.catalog.notes:
            self.listener.note(f"          {note}")
        above = (folder / CONFIG_FILE for folder in Path.cwd().parents)
        if not Path(CONFIG_FILE).exists() and (config := next(filter(os.path.exists, above), None)):
            self.listener.note(f"Not read: {config}, which applies only in its own folder.")

    @cached_property
    def dataset(self) -> Dataset | None:
        """The `dataset` setting's file, read and checked."""
        name = self.settings.dataset
        return load_dataset(name, self.catalog) if name is not None and self.settings.failed_in is None else None

    @cached_property
    def pool(self) -> Pool:
        pool = Pool(
            self._engine,
            self.seat_plan(),
            self.budget,
            lambda: pack(self.spec, self.source, self.places, self.catalog_path, self.catalog.digest),
        )
        pool.usage.reads.files.update(self.declared_files)
        self._stack.callback(pool.close)
        return pool

    @property
    def places(self) -> Places:
        settings = self.settings
        known = [self.catalog_path, *self.source.paths.values(), *filter(None, [settings.catalog])]
        labels = filter(None, [settings.dataset, settings.output, KIT_DATASET])
        return Places(
            home=self.source.home,
            folder=self.spec.folder,
            known=frozenset(
                resolve(path) for path in map(str, known) for resolve in (os.path.abspath, os.path.realpath)
            ),
            labels=frozenset(map(os.path.realpath, labels)),
        )

    def seat_plan(self) -> SeatPlan:
        """What a worker needs to play this agent on this catalog."""
        memory = self.settings.max_memory
        return SeatPlan(
            spec=self.spec,
            limits=Limits(turn_seconds=self.settings.turn_timeout, memory=memory and memory * 2**20),
            places=self.places,
            catalog=str(self.catalog_path),
            ids=list(self.catalog.listings),
            aliases=self.catalog.aliases,
            environ=dict(os.environ),
        )

    def data_read(self) -> tuple[Reads, list[str]]:
        """What the agent has read so far, less its own caches, and the source and data files edited meanwhile."""
        reads = Reads()
        reads.add(self.pool.usage.reads)
        edited = settle(reads, self.places)
        if self.settings.address:
            edited = [name for name in edited if not os.path.isabs(name)]  # Those are the nodes' own files.
        return reads, self.source.edited() + edited

    def _cap_if_billed(self) -> None:
        if self.spec.may_cost_money and self.budget.max_calls is None:
            self.budget.max_calls = DEFAULT_MAX_CALLS

    def _hash_declared(self) -> dict[str, str]:
        files = {}
        for name in self.settings.agent_file:
            path = Path(os.path.abspath(name))
            if not path.exists():
                raise BadInput(f"--agent-file {name}: there is no such file or folder. Check the path.")
            for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
                if file.is_file() and "__pycache__" not in file.parts:
                    files[self.places.name(str(file))] = file_digest(file)
        return files
