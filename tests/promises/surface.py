"""What the docs show of the product: Python names, commands with their flags, and HTTP routes.

    python tests/promises/surface.py

records it in surface.json, unless that would break a program. Each name there has its parts, such
as parameters or the keys of a body, and each part has the traits that a caller may rely on.
For a break that is meant, write the upgrade step in CHANGELOG.md and add --allow-breaks.
"""

import importlib
import inspect
import json
import pkgutil
import re
import sys
from itertools import chain
from pathlib import Path

import typer

import trove_ai
from trove_ai.cli import _app
from trove_ai.frontends.web import create_app

RECORDED = Path(__file__).with_name("surface.json")
ROOT = Path(__file__).parents[2]
FOR_DEVELOPERS = ("adding-a-game.md", "architecture.md", "benchmarks.md")
#: Each special method, with the word by which a page shows it.
SPECIAL = {
    "__await__": "await",
    "__hash__": "hash",
    "__len__": "len",
    "__next__": "for",
    "__reduce__": "pickle",
    "__str__": "str",
}
#: Only the library makes these, so their constructors are no promise.
NOT_CONSTRUCTED = ("Action", "Review", "Search", "SpielState", "View", "Player")


def offered(*, adapters):
    """All that the code has, shown or not: in the adapters, which need extras, or elsewhere."""
    rest = () if adapters else chain(commands(), routes())
    return dict(chain(python_names(adapters), rest))


def recorded(*, adapters):
    names = json.loads(RECORDED.read_text())
    return {name: parts for name, parts in names.items() if (".adapters." in name) == adapters}


def user_pages():
    paths = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    return [path.read_text("utf-8") for path in paths if path.name not in FOR_DEVELOPERS]


def shown(names, pages):
    """Those of *names*, and of their parts, that one of *pages* sets as code beside their owner."""
    pages = [_code_words(page) for page in pages]
    kept = {}
    for name, parts in names.items():
        needed = _words_that_show(name, names)
        if showing := [words for words in pages if all(words & each for each in needed)]:
            # What a route carries, or a list such as LEVELS holds, is described on other pages.
            elsewhere = "/" in name or name.rpartition(".")[2].isupper()
            words = set().union(*(pages if elsewhere else showing))
            kept[name] = {
                part: traits
                for part, traits in parts.items()
                if "required" in traits or _words_of_part(part) <= words
            }
    return kept


def _code_words(page):
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", page, re.DOTALL))
    return {*re.findall(r"\w+", code), *re.findall(r"(?<![\w-])--?[a-z][\w-]*", code)}


def _words_that_show(name, names):
    """Sets of words. A page shows *name* if it has a word from each."""
    if " " in name or name == "trove-ai":
        path = re.sub(r"/api/v1|{\w+}", "", name)
        return [{word} for word in re.findall(r"\w+", path)]
    owner, _, last = name.rpartition(".")
    owners = {owner.rpartition(".")[2]}
    if owner in names:
        # A class goes by its instances' name too, and a report's rows by their module's.
        module, cls = owner.split(".")[-2:]
        owners |= {cls.lower()} if module == "trove_ai" else {cls.lower(), module}
    return [{SPECIAL.get(last, last)}, owners]


def _words_of_part(part):
    if part.startswith("-"):
        return {part}
    return set(
        re.findall(r"\w+", re.sub(r"^(\(.*|is$|argument .*|\d+|body|query |path )", "", part))
    )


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


def python_names(adapters):
    found = pkgutil.walk_packages(trove_ai.__path__, "trove_ai.")
    modules = ["trove_ai", *(each.name for each in found if "._" not in each.name)]
    described = {}
    for module in (importlib.import_module(m) for m in modules if (".adapters." in m) == adapters):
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
    old = recorded(adapters=False) | recorded(adapters=True)
    code = offered(adapters=False) | offered(adapters=True)
    if (breaks := list(broken(old, code))) and sys.argv[1:] != ["--allow-breaks"]:
        sys.exit("\n".join(["Nothing was recorded, because programs would break:", *breaks]))
    now = shown(code, user_pages())
    for change in broken(old, now):
        print("Dropped from the promise:", change)
    lines = [f"{json.dumps(name)}: {json.dumps(now[name])}" for name in sorted(now)]
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
