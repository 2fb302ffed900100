"""The LangGraph graphs, the state they share, and running one turn of a thread."""
