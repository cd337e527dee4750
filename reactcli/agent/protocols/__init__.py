"""How a model is asked for its next move. Each protocol is an `Asking`."""
