"""Ten-turn sessions on Inspect AI with its quickest settings, logging one event a turn. Runs in its own environment.

It has no customer, no scoring of slates and no process boundary, all of which favours it.
"""

import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.solver import solver


@solver
def idle():
    async def solve(state, generate):
        for turn in range(1, 11):
            reply = {"message": "Tell me more.", "ask_attribute": "other", "recommendations": []}
            transcript().info({"turn": turn, "user_message": state.input_text, **reply})
        return state

    return solve


if __name__ == "__main__":
    count, buffer = map(int, sys.argv[1:])
    samples = [Sample(input="I'm looking for shoes, but I'm still exploring.", id=n + 1) for n in range(count)]
    settings = {"display": "none", "log_realtime": False, "log_buffer": buffer, "log_dir": "inspect-logs"}
    (log,) = eval(Task(dataset=samples, solver=idle()), model=None, score=False, **settings)
    sys.exit(log.status != "success")
