"""The same loop in a world: rewards, sparse thoughts and long runs."""

from itertools import pairwise

import pytest
from langchain_core.tools import tool

from examples import shop
from reactcli import AgentRunner
from reactcli.models.chat import estimate_tokens
from tests.pdfs import ROOT
from tests.server import act, final

WANTED = shop.JACKET
RIGHT = next(key for key, p in shop.PRODUCTS.items() if shop.reward(WANTED, p, p.options) == 1)


@pytest.mark.parametrize(("options", "reward"), [("blue large", 1), ("blue", 0.75)])
def test_a_purchase_ends_the_run_with_its_reward(cli, server, options, reward):
    server.script(act("buy", {}), "Thought: I must open one first.", act("open_item", RIGHT))
    server.script(act("choose_option", options), act("buy", {}))
    data = cli("ask", WANTED.request, "--tools", ROOT / "examples/shop.py", "--json").json
    assert (data["status"], data["reward"], data["answer"][:6]) == ("answered", reward, "Bought")
    assert [step["action"] for step in data["steps"]][:3] == ["buy", "Think", "open_item"]
    assert bool(cli("export", "--format", "finetune").out) == (reward == 1)


def test_a_small_model_acts_with_sparse_thoughts(server):
    server.script(act("open_item", RIGHT, "Open it."), act("choose_option", "blue large", ""))
    server.script(act("buy", {}, ""))
    response = AgentRunner.from_tools(shop.shop(WANTED), protocol="guided").query(WANTED.request)
    assert (response.reward, response.usage.model_calls) == (1, 3)
    assert [step.thought for step in response.steps] == ["Open it.", "", ""]


@pytest.mark.parametrize("protocol", ["json", "guided"])
def test_fifty_steps_fit_a_small_context_and_mostly_keep_their_start(server, protocol):
    @tool
    def go(way: str) -> str:
        """Walks on."""
        return f"You are at {way}. " + "The corridor is long and dim. " * 4

    ways = [f"gate {n}" for n in range(50)]
    server.script(*(act("go", way) for way in ways))
    server.script(final("Lost."))
    agent = AgentRunner.from_tools([go], protocol=protocol, context=2560, max_steps=50)
    assert len(agent.query("Find the way out.").steps) == 50
    prompts = [server.prompt(n) for n in range(50)]
    assert max(map(estimate_tokens, prompts)) < 2560
    assert all(part in prompts[-1] for part in ("Find the way", "at gate 48", "go gate 0;"))
    assert sum(not after.startswith(before[:-300]) for before, after in pairwise(prompts)) < 9


def test_a_game_is_won_on_the_real_engine(server, tmp_path):
    pytest.importorskip("textworld", reason="needs the extra games")
    from examples.household import Chore, build

    chore = Chore(build(1, tmp_path), 0)
    server.script(*(act("do", command) for command in ["dance", *chore.walkthrough()]))
    response = AgentRunner.from_tools(chore.tools).query(chore.task)
    assert (response.reward, response.steps[0].failed, server.queue) == (1, True, [])
