"""Whether the passages answer the question at all. A small chat model is too ready to think so."""

import logging

from reactcli.agent.steps import Task
from reactcli.errors import ModelError
from reactcli.language.words import language
from reactcli.models.profiles import SECOND_READER

log = logging.getLogger("reactcli")

SURE_OF_NONE = -10
"""The reader's best answer is this far behind "no answer" for about half of the questions that a
text does not answer, and for one in twenty that it does."""


def finds_no_answer(task: Task) -> bool:
    """The reader picks words out of English prose, so it says nothing of a table or a tool."""
    only_searched = all(step.action == "doc_search" for step in task.steps)
    texts = [f"{passage.section}. {passage.text}" for passage in dict.fromkeys(task.passages)]
    if not only_searched or any(passage.has_table for passage in task.passages):
        return False
    if (
        not texts
        or not {language(task.question), language(" ".join(texts))} <= SECOND_READER.languages
    ):
        return False
    if len(texts) > 1:
        texts.append(" ".join(texts))  # an answer may take two of them
    questions = [task.question, task.restated] if task.restated else [task.question]
    from reactcli.models.second_reader import leads

    try:
        return all(max(leads(question, texts)) < SURE_OF_NONE for question in questions)
    except ModelError as error:
        log.warning("%s Answering without the second reader.", error)
        return False
