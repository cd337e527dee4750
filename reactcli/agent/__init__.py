"""The Thought, Action, Observation loop. It knows a chat model, tools and passages."""
