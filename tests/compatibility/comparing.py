"""Each function lists what was recorded and is no longer so. Additions are never listed."""

from collections import Counter


def gone(old, new):
    return sorted((Counter(old) - Counter(new)).elements())


def changed_types(old, new):
    """For two results of `json_types`."""
    faults = []
    for path, types in old.items():
        allowed = {*types, "integer"} if "number" in types else set(types)
        if path not in new:
            faults.append(f"{path} is gone")
        elif types != ["null"] and not allowed.issuperset(new[path]):  # a null tells nothing of the type
            faults.append(f"{path} was {types}, and is {new[path]}")
    return faults


def lost_values(old, new, path="$"):
    """Only an object may have gained something."""
    if isinstance(old, dict) and isinstance(new, dict):
        faults = [f"{path}.{key} is gone" for key in old if key not in new]
        for key in old:
            if key in new:
                faults += lost_values(old[key], new[key], f"{path}.{key}")
        return faults
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for at in range(len(old)) for fault in lost_values(old[at], new[at], f"{path}[{at}]")]
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]
