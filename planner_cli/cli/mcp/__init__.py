"""`planner mcp`: the planner as tools for an assistant, over the Model Context Protocol."""
