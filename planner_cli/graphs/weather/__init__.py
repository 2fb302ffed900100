"""The weather agent, whose nodes the chat graph also uses."""
