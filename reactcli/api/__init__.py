"""The public classes, where all the parts are wired together."""
