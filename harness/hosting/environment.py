"""The environment of the agent's process."""

from collections.abc import Mapping

from harness.hosting.credentials import REDACTED, looks_secret
from harness.hosting.spec import AgentSpec
from protocol.errors import BadInput

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def without_credentials(environ: Mapping[str, str]) -> dict[str, str]:
    """A copy that lacks every variable that looks like a credential."""
    return {name: value for name, value in environ.items() if not looks_secret(name, value)}


def agent_environment(spec: AgentSpec, environ: Mapping[str, str], threads: int) -> tuple[dict[str, str], set[str]]:
    """The variables that the agent gets, and the names of those held back from it.

    A passed value of `REDACTED` is a credential that did not travel: it is taken from this machine's `environ`.
    """
    variables = dict.fromkeys(THREAD_VARIABLES, str(threads)) | without_credentials(environ)
    held_back = environ.keys() - variables.keys() - spec.passed.keys()
    variables |= {"PYTHONHASHSEED": str(spec.hash_seed), "PYTHONIOENCODING": "utf-8:backslashreplace"}
    for name, value in spec.passed.items():
        if value == REDACTED and name not in environ:
            raise BadInput(f"--env {name}: it is not set on a cluster node. Set it there before `ray start`.")
        if value:
            variables[name] = environ[name] if value == REDACTED else value
        else:
            variables.pop(name, None)
    return variables, held_back
