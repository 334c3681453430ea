"""Give an option's sub-keys the details that only the configuration chapters list."""

from typing import Any

from docsindex.guide.structure import Section


def with_key_details(sections: list[Section]) -> tuple[Section, ...]:
    entries = [entry for section in sections for entry in section.entries if "keys" in entry.syntax]
    described: dict[str, dict[frozenset[str], list[dict[str, Any]]]] = {}
    for entry in entries:
        if entry.kind == "config_key":
            keys = entry.syntax["keys"]
            described.setdefault(entry.syntax["name"], {}).setdefault(_names(keys), keys)
    for entry in entries:
        if entry.kind == "option":
            _merge(entry.syntax, described.get(entry.syntax["name"], {}))
    return tuple(sections)


def _names(keys: list[dict[str, Any]]) -> frozenset[str]:
    return frozenset(key["name"] for key in keys)


def _merge(option: dict[str, Any], candidates: dict[frozenset[str], list[dict[str, Any]]]) -> None:
    """VMs and containers both have a net[n]; the right one has no sub-key that the option lacks."""
    own = _names(option["keys"])
    for names, keys in candidates.items():
        if names <= own and 2 * len(names) > len(own):
            details = {key["name"]: key for key in keys}
            option["keys"] = [details.get(key["name"], key) for key in option["keys"]]
            return
