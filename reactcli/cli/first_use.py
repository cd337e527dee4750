"""The one question of a first run: may the OpenAI key that is set be used?"""

from reactcli.cli import output
from reactcli.cli.progress import ask_line
from reactcli.settings import write_config


def choose_model() -> str | None:
    """Ask, and save the reply in the config. None if there is no reply."""
    from reactcli.models.profiles import DEFAULT_HOSTED, SMOLLM3

    size = SMOLLM3.weights.size if SMOLLM3.weights else ""
    output.note(
        "OPENAI_API_KEY is set. Which model should answer?\n"
        f"  1  OpenAI ({DEFAULT_HOSTED}). Passages of your documents are sent there\n"
        f"  2  This machine (local). Nothing is sent, and {size} is downloaded once",
        "",
    )
    choices = {"1": DEFAULT_HOSTED, "openai": DEFAULT_HOSTED, "2": "local", "local": "local"}
    while (typed := ask_line("Type 1 or 2: ")) is not None:
        if model := choices.get(typed.lower()):
            write_config("model", model)
            output.note("Saved. `reactcli config set model NAME` changes it.")
            return model
    return None
