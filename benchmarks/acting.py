"""`react` against `act` in the example worlds. The games need the extra `games`.

python -m benchmarks.acting games|shop [COUNT [MODEL]]
"""

import sys
import tempfile
from statistics import mean

from reactcli import AgentRunner, ReactError

STEPS = {"games": 7, "shop": 6}
"""The longest walkthroughs take 5 steps."""


def play(tools, request, model, **settings):
    """The reward, and the steps that were taken. Three unreadable replies end a run."""
    agent = AgentRunner.from_tools(tools, model, **settings)
    task = agent.create_task(request)
    try:
        return agent.finish(task.task_id).reward or 0, task.steps
    except ReactError:
        if not task.steps:
            raise
        return 0, task.steps


def episodes(world, count, folder):
    """Each is a function that gives fresh tools and the request."""
    if world == "shop":
        from examples.shop import goal, shop

        return [lambda n=n: (shop(goal(n)), goal(n).request) for n in range(count)]
    from examples.household import Chore, build

    def start(game):
        chore = Chore(game, 0)
        return chore.tools, chore.task

    games = [build(seed, folder) for seed in range(count)]
    return [lambda game=game: start(game) for game in games]


def main(world, count=20, model="local"):
    with tempfile.TemporaryDirectory() as folder:
        starts = episodes(world, int(count), folder)
        for strategy in ("react", "act"):
            settings = {"strategy": strategy, "max_steps": STEPS[world]}
            rewards, steps = zip(*(play(*s(), model, **settings) for s in starts), strict=True)
            print(
                f"{world}, {strategy}: {rewards.count(1)} of {count} done, mean reward "
                f"{mean(rewards):.2f}, {mean(map(len, steps)):.1f} steps",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
