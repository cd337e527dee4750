"""Where the agent meets the library: one file a tool."""
