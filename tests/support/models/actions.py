"""Writing the reading that a stand-in model gives."""


def act(action, quote, **fields):
    return {"quote": quote, "type": action, **fields}


def reading(*actions, language="en"):
    return {"language": language, "actions": list(actions)}
