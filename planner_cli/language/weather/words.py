"""The lists in `data/vocabulary/weather.toml`, as patterns."""

from planner_cli.language.reader.vocabulary import phrases, table


def listed(*sections: str) -> str:
    every = (phrase for section in sections for phrase in phrases(table("weather")[section]))
    return "|".join(sorted(every, key=len, reverse=True))
