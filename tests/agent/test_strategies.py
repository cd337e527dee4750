import pytest

from tests.server import act, final

SEARCH = act("doc_search", "electric ferry")


def votes(*answers):
    return [final(answer) for answer in answers]


def test_act_asks_for_no_thoughts(ask, server):
    ask(final("x"), options=("--strategy", "act"))
    assert "Thought" not in server.prompt()


def test_cot_searches_once_and_then_only_reasons(ask, server):
    data = ask(final("2022 [1]"), options=("--strategy", "cot")).json
    assert [(step["action"], step["by"]) for step in data["steps"]] == [("doc_search", "code")]
    assert "Kittiwake" in server.prompt()
    assert (data["status"], len(server.requests)) == ("answered", 1)


def test_cot_sc_votes_on_normalised_answers(cli, server, library):
    server.script(*votes("2023", "The Kittiwake [1]", "kittiwake.", "Tern", "**Kittiwake** [1]"))
    result = cli("ask", "Which ferry is electric?", "--strategy", "cot-sc")
    assert (result.code, result.out.splitlines()[0]) == (0, "The Kittiwake [1]")
    assert "Votes: kittiwake: 3; 2023: 1; tern: 1" in result.out
    assert {request["temperature"] for request in server.requests} == {0.7}


@pytest.mark.parametrize(("third", "status"), [("Ness", "answered"), ("Gull", "step_limit")])
def test_react_cot_sc_votes_at_the_cap(ask, server, third, status):
    options = ("--strategy", "react-cot-sc", "--max-steps", 1, "--samples", 3)
    data = ask(SEARCH, *votes("Ness", "Tern", third), options=options).json
    assert (data["answer"], data["status"], len(server.requests)) == ("Ness", status, 4)


def test_cot_sc_react_acts_only_without_a_majority(ask, server):
    options = ("--strategy", "cot-sc-react", "--samples", 4)
    assert ask(*votes("Ness", "Ness", "Tern", "Gull"), options=options).json["answer"] == "Ness"
    split = votes("Ness", "Skua", "Tern", "Gull")
    data = ask(*split, act("lookup", "Kittiwake"), final("Kittiwake [1]"), options=options).json
    assert (data["answer"], data["steps"][-1]["action"]) == ("Kittiwake [1]", "lookup")


@pytest.mark.parametrize("verdict", ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"])
def test_every_verdict_is_an_answer(cli, server, library, verdict):
    server.script(SEARCH, final("Perhaps."), final(f"{verdict}: it began in 2022 [1]."))
    result = cli("verify", "The ferry began in 2021.", "--json")
    assert (result.code, result.json["verdict"]) == (0, verdict)
    assert result.json["citations"][0]["page"] == 2


def test_verify_stops_after_five_steps(cli, server, library):
    server.script(*(act("calculate", f"{n}+1") for n in range(5)), final("NOT ENOUGH INFO"))
    assert cli("verify", "x", "--json").json["status"] == "step_limit"
