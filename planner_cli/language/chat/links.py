"""Keeping only the links that a source or the user gave."""

import re

_ADDRESS = r"(?:[a-z][a-z0-9+]*://|www\.)(?:[^\s<>()\[\]\"`*]|\([^\s()]*\))+(?<![.,;:!?'])"
_TARGET = r"(?:[^()\s]|\([^\s()]*\))+"
_LINK = re.compile(
    rf"!?\[(?P<label>[^\]]*)\]\((?P<target>{_TARGET})[^)]*\)|<?(?P<address>{_ADDRESS})>?",
    re.IGNORECASE,
)
LINK_REMOVED = "(unverified link removed)"


def keep_known_links(answer: str, evidence: str) -> str:
    """The answer, less every link whose address is not in the evidence."""
    known = {address.rstrip("/") for address in re.findall(_ADDRESS, evidence, re.IGNORECASE)}

    def vetted(link: re.Match[str]) -> str:
        if (link["target"] or link["address"]).rstrip("/") in known:
            return link[0]
        return _LINK.sub(vetted, link["label"]) if link["label"] else LINK_REMOVED

    return _LINK.sub(vetted, answer)
