"""What a message says in any language, against which a model's reading is held."""
