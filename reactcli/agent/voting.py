"""Self-consistency: sample several answers over the same evidence, and take the commonest."""

import re
from collections import Counter
from dataclasses import replace

from reactcli.agent.citation_marks import MARK
from reactcli.agent.openings import declines, judgement
from reactcli.agent.protocols.asking import Asking
from reactcli.agent.steps import FINAL, NOT_FOUND, By, Proposal, Task
from reactcli.language.words import UNSPACED_CHARACTER, fold, terms

TEMPERATURE = 0.7


def normalise(answer: str) -> str:
    """Without citations, case, punctuation, articles or a number's trailing zeros."""
    if verdict := (NOT_FOUND if declines(answer) else judgement(answer)):
        return verdict.lower()
    text = re.sub(r"(?<!\w)[-−△](?=\$?\d)", "minus ", fold(MARK.sub("", answer)))
    text = text.replace("-", " ").replace("%", " percent")
    if UNSPACED_CHARACTER.search(text):
        return text.strip(" .*").removesuffix("입니다").replace(",", "")
    words = [word for word in terms(text) if word not in ("a", "an", "the")]
    return " ".join(w.rstrip("0").rstrip("·").replace("·", ".") if "·" in w else w for w in words)


def vote(asking: Asking, task: Task, samples: int) -> Proposal:
    answers = []
    for _ in range(samples):
        answer = asking.conclude(task, "vote", TEMPERATURE)
        if answer.by == By.CODE:  # there is nothing to sample
            return answer
        answers.append(answer)
    ballots = [(normalise(a.action_input), a) for a in answers if a.action == FINAL]
    if not ballots:
        return answers[-1]
    votes = dict(Counter(key for key, _ in ballots).most_common())
    winner = dict(reversed(ballots))[next(iter(votes))]
    spoilt = {"(unreadable)": samples - len(ballots)} if len(ballots) < samples else {}
    return replace(winner, votes=votes | spoilt)
