"""What programs rely on, in one form whether it is a route, a command or a setting.

A description maps each name to a promise: the facts that it `has`, which may only grow; the inputs
that it `needs`, which may only shrink; and the `bounds` on an input, which may only widen.
"""


def promise(has=(), needs=(), bounds=None):
    parts = {"has": sorted(set(has)), "needs": sorted(set(needs)), "bounds": bounds}
    return {part: content for part, content in parts.items() if content}


def breaks(released, today):
    """Each way in which today's description would break a program written for the released one."""
    assert released
    found = []
    for name, old in released.items():
        if name not in today:
            found.append(f"{name} is gone")
            continue
        new = today[name]
        found += [f"{name} has lost: {it}" for it in _beyond(old, new, "has")]
        found += [f"{name} now needs: {it}" for it in _beyond(new, old, "needs")]
        for bound, was in old.get("bounds", {}).items():
            now = new.get("bounds", {}).get(bound, was)
            if now < was if bound.startswith("max") else now > was:
                found.append(f"{name} has a tighter {bound}: {now}")
    return found


def _beyond(one, other, part):
    return [it for it in one.get(part, ()) if it not in other.get(part, ())]
