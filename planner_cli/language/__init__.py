"""Words to edits: the built-in readers, language models and their prompts."""
