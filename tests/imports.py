"""What builder's code really imports."""

import sys
from functools import cache
from importlib.metadata import packages_distributions

import grimp
from packaging.utils import canonicalize_name


@cache
def _graph():
    return grimp.build_graph("builder", include_external_packages=True, cache_dir=None)


@cache
def _distributions():
    return packages_distributions()


def imported_by(*packages):
    """Our modules in the packages or imported by them, however indirectly; and the libraries that those import."""
    modules = set(packages)
    for package in packages:
        modules |= _graph().find_descendants(package) | _graph().find_upstream_modules(package, as_package=True)
    ours = {module for module in modules if module.partition(".")[0] == "builder"}
    others = modules - ours - sys.stdlib_module_names
    return ours, {canonicalize_name(name) for module in others for name in _distributions()[module]}
