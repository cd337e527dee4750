"""Teaching a small model from good runs. Only `training.py` needs the extra `tune`."""
