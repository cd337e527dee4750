"""Household games of the ALFWorld kind, on the TextWorld engine. Needs the extra `games`.

    python examples/household.py [SEED [MODEL]]

A seed makes a room with its furniture. A chore is to find a thing, which may be shut away, and put
it somewhere else.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

import textworld
from langchain_core.tools import tool

from reactcli import AgentRunner, Ending, Step

CONTAINERS = "fridge cupboard drawer chest wardrobe oven safe basket trunk locker".split()
SUPPORTERS = "table shelf counter desk bench sofa stool bed rack tray".split()
THINGS = """apple mug spoon towel candle book pencil plate watch sponge kettle vase pillow knife
bowl lamp soap hat letter brush tomato fork scarf comb""".split()


def build(seed, folder):
    rng, maker = random.Random(seed), textworld.GameMaker()
    room = maker.new_room("room")
    maker.set_player(room)
    furniture = [maker.new("c", name) for name in rng.sample(CONTAINERS, 3)]
    for container in furniture:
        container.add_property("closed")
    furniture += [maker.new("s", name) for name in rng.sample(SUPPORTERS, 2)]
    room.add(*furniture)
    for name in rng.sample(THINGS, 7):
        rng.choice(furniture).add(maker.new("o", name))
    return maker.compile(str(Path(folder) / f"house{seed}.z8"))


class Chore:
    def __init__(self, game, seed):
        self._engine = textworld.start(game, textworld.EnvInfos(facts=True))
        self._state = self._engine.reset()
        rng, places = random.Random(f"{Path(game).stem} {seed}"), self.places()
        self.thing = rng.choice(sorted(places))
        self.furniture = sorted(name for name, _ in self._holding("at") if name != "P")
        self.target = rng.choice([name for name in self.furniture if name != places[self.thing]])
        shut = [name for name in self.furniture if name in CONTAINERS]
        on = {name: sorted(t for t in places if places[t] == name) for name in self.furniture}
        seen = [f"On the {n}: {', '.join(on[n]) or 'nothing'}." for n in on if n not in shut]
        aim = f"Put the {self.thing} {'in' if self.target in shut else 'on'} the {self.target}."
        self.task = " ".join([aim, *seen, f"Closed: {', '.join(shut)}."])

    def _holding(self, *predicates):
        facts = (fact for fact in self._state.facts if fact.name in predicates)
        return [tuple(argument.name for argument in fact.arguments) for fact in facts]

    def places(self):
        return dict(self._holding("in", "on"))

    @property
    def tools(self):
        @tool
        def do(command: str) -> str | Ending:
            """One command: open X, take X from Y, put X on Y, or insert X into Y. Open closed
            furniture until you see the thing, take it from there, and only then put it."""
            words = re.split(r"[,.;]| and ", command.lower())[0].split()
            if not words or words[0] not in ("open", "close", "take", "put", "insert", "look"):
                raise ValueError("Start with open, take, put or insert.")
            self._state, _, _ = self._engine.step(" ".join(filter(str.isalpha, words[:8])))
            said = " ".join(self._state.feedback.rpartition(">")[0].split())
            return Ending(said, 1) if self.places()[self.thing] == self.target else said

        return [do]

    def walkthrough(self):
        """As a player who cannot see into closed furniture would go about it."""
        place, shut = self.places()[self.thing], [n for n in self.furniture if n in CONTAINERS]
        opened = shut[: shut.index(place) + 1] if place in shut else []
        commands = [*(f"open {name}" for name in opened), f"take {self.thing} from {place}"]
        if self.target not in shut:
            return [*commands, f"put {self.thing} on {self.target}"]
        commands += [f"open {self.target}"] * (self.target not in opened)
        return [*commands, f"insert {self.thing} into {self.target}"]


def show(event):
    if isinstance(event, Step):
        print(f"{event.thought}\n> {event.action_input}\n{event.observation}".strip())


if __name__ == "__main__":
    seed, model = [*sys.argv[1:], None, None][:2]
    with tempfile.TemporaryDirectory() as scratch:
        chore = Chore(build(int(seed or 0), scratch), 0)
        print(chore.task)
        agent = AgentRunner.from_tools(chore.tools, model, listener=show, max_steps=50)
        print("Reward:", agent.query(chore.task).reward or 0)
