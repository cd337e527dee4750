"""Saved runs and conversations, and their exports."""
