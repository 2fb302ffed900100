"""Words to actions: entities, the grammar, language models and their prompts."""
