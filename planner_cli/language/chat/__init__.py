"""Reading what a chat message is for, and the replies that need no model."""
