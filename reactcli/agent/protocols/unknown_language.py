"""A model that does not know a language can still show the best passages in it."""

from reactcli.agent.protocols.asking import Setup
from reactcli.agent.steps import FINAL, By, Proposal, Task
from reactcli.language.words import language

SHOWN = 3


def in_place_of_the_model(setup: Setup, task: Task) -> Proposal | None:
    """A search and then a notice, if the question or what was found is in such a language."""
    found = [number for step in task.steps for number in step.passages][:SHOWN]
    evidence = " ".join(task.evidence.passages[number - 1].text for number in found)
    asked = (setup.lang or language(task.question)).title()
    spoken = ("English" if asked == "En" else asked, language(evidence))
    unknown = [name for name in spoken if not setup.model.profile.knows(name)]
    if not (unknown and setup.reads):
        return None
    if not (task.steps or task.hurried):
        return Proposal("", "doc_search", task.question, by=By.CODE)
    notice = setup.prompts("notices.language", language=unknown[0], passages=found)
    return Proposal("", FINAL, notice, by=By.CODE)
