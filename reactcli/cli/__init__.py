"""Commands: they parse and render, nothing else."""
