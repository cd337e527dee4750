"""A released import path. The code is in `reactcli.document.words`."""

from reactcli.document.words import *  # noqa: F403
