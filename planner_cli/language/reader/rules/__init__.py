"""The grammar of trip requests. Each rule claims the words it reads and fills in the draft."""
