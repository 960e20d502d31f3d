"""The public surface: Python names, commands with their flags, and HTTP routes.

    python tests/promises/surface.py

records it in surface.json, unless that would break a promise. Each name there has its parts, such
as parameters or the keys of a body, and each part has the traits that a caller may rely on.
"""

import importlib
import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path

import typer

import trove_ai
from trove_ai.cli import _app
from trove_ai.frontends.web import create_app

RECORDED = Path(__file__).with_name("surface.json")
SPECIAL = ("__await__", "__hash__", "__len__", "__next__", "__reduce__", "__str__")
#: Only the library makes these, so their constructors are no promise.
NOT_CONSTRUCTED = ("Action", "Review", "Search", "SpielState", "View", "Player")


def current():
    return {**dict(python_names()), **dict(commands()), **dict(routes())}


def recorded():
    return json.loads(RECORDED.read_text())


def broken(old, new):
    """What a caller of *old* could notice in *new*."""
    for name, parts in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        for part, traits in parts.items():
            if part not in new[name]:
                yield f"{name}: {part} is gone"
            elif lost := set(traits) - set(new[name][part]) - {"required"}:
                yield f"{name}: {part} has lost {', '.join(sorted(lost))}"
        for part, traits in new[name].items():
            if "required" in traits and "required" not in parts.get(part, ()):
                yield f"{name}: {part} is now required"


def public_modules():
    found = pkgutil.walk_packages(trove_ai.__path__, "trove_ai.")
    names = ["trove_ai", *(each.name for each in found if "._" not in each.name)]
    return [importlib.import_module(name) for name in names]


def python_names():
    described = {}
    for module in public_modules():
        for short in getattr(module, "__all__", ()):
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            if isinstance(thing, tuple):
                yield name, {each: [] for each in thing}
            elif not callable(thing):
                yield name, {}
            elif described.setdefault(thing, name) != name:
                yield name, {"is": [described[thing]]}
            elif inspect.isclass(thing):
                yield from _class(name, thing)
            else:
                yield name, _parameters(thing)


def _class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("trove_")]
    error = issubclass(cls, BaseException)
    # Reports grow by fields, which users read and never pass.
    result = hasattr(cls, "__dataclass_fields__") and cls.__name__ not in ("Limits", "Sprt")
    made = not (error or result or cls.__name__ in NOT_CONSTRUCTED)
    bases = {"is": [base.__name__ for base in cls.__mro__[1:-1]]} if error else {}
    yield name, _parameters(cls) if made else bases
    members = {each for base in ours for each in (*vars(base), *inspect.get_annotations(base))}
    for base in ours:
        if inspect.isfunction(init := vars(base).get("__init__")) and not result:
            members |= set(re.findall(r"self\.(\w+)(?:: [^=]+)? = ", _source(init)))
    for member in sorted(members):
        found = getattr(cls, member, None)
        if member in SPECIAL and found is not None and not result:
            yield f"{name}.{member}", {}
        elif not member.startswith("_"):
            yield f"{name}.{member}", _parameters(found) if callable(found) else {"(value)": []}


def _source(function):
    return "" if function.__code__.co_filename.startswith("<") else inspect.getsource(function)


def _parameters(function):
    found = {"(async)" if inspect.iscoroutinefunction(function) else "(call)": []}
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    for place, each in enumerate(given):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            found["*" if each.kind == each.VAR_POSITIONAL else "**"] = []
            continue
        found[each.name] = [
            *([] if each.kind == each.KEYWORD_ONLY else [f"place {place}"]),
            *([] if each.kind == each.POSITIONAL_ONLY else ["keyword"]),
            *_default(each.default is each.empty, each.default),
        ]
    return found


def _default(required, value):
    if required:
        return ["required"]
    # None leaves the choice to us, and a path may differ between machines.
    return [f"default {value!r}"] if isinstance(value, str | int | float) else []


def commands():
    root = typer.main.get_command(_app())
    for name, command in {"": root, **root.commands}.items():
        parts, places = {}, iter(range(9))
        for each in command.params:
            traits = [
                "flag" if getattr(each, "is_flag", False) else "value",
                *(["repeats"] if each.multiple or each.nargs == -1 else []),
                *_default(each.required, each.default),
            ]
            flags = [word for word in (*each.opts, *each.secondary_opts) if word.startswith("-")]
            parts |= dict.fromkeys(flags or [f"argument {next(places)}"], traits)
        yield f"trove-ai {name}".strip(), parts


def routes():
    api = create_app(db=None).openapi()

    def keys(schema, name, sent):
        """A caller may send any of a request's types, and must expect each of an answer's."""
        forms = [
            api["components"]["schemas"][each["$ref"].split("/")[-1]] if "$ref" in each else each
            for each in schema.get("anyOf", [schema])
        ]
        types = sorted({form.get("type", "any") for form in forms})
        yield name, types if sent else [" or ".join(types)]
        for form in forms:
            for key, inner in form.get("properties", {}).items():
                found = dict(keys(inner, f"{name}.{key}", sent))
                if sent:
                    needed = key in form.get("required", ())
                    found[f"{name}.{key}"] += _default(needed, inner.get("default"))
                yield from found.items()
            for holds in ("items", "additionalProperties"):
                if isinstance(form.get(holds), dict) and form[holds]:
                    yield from keys(form[holds], f"{name}[]", sent)

    for path, methods in api["paths"].items():
        for method, route in methods.items():
            parts = {
                f"{each['in']} {each['name']}": _default(
                    each.get("required"), each["schema"].get("default")
                )
                for each in route.get("parameters", ())
            }
            bodies = {code: each for code, each in route["responses"].items() if code < "300"}
            for name, body in {"body": route.get("requestBody"), **bodies}.items():
                if body:
                    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                    parts |= keys(schema, name, name == "body")
            yield f"{method.upper()} {path}", parts


def main():
    now = current()
    if breaks := list(broken(recorded(), now)):
        sys.exit("\n".join(["Nothing was recorded, because callers would break:", *breaks]))
    lines = [f"{json.dumps(name)}: {json.dumps(now[name])}" for name in sorted(now)]
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
