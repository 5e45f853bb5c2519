"""Finding the facts and refusals that a source file makes, without running it."""

import ast
from typing import NamedTuple


class Made(NamedTuple):
    function: str
    kinds: list[str]  # empty if only running it would tell
    given: set[str]  # the values that are named in the call


def facts_made_in(file):
    module = ast.parse(file.read_text("utf-8"))
    for call, scopes in _calls(module, [module]):
        if _name_of(call) in ("Fact", "Refusal"):
            function = ".".join(scope.name for scope in scopes[1:])
            try:
                kinds = _strings(call.args[0], scopes)
            except LookupError:
                kinds = []
            given = {keyword.arg for keyword in call.keywords}
            # Values that are spread from a function's own `**values` differ with each caller.
            spread = getattr(getattr(scopes[-1], "args", None), "kwarg", None)
            yield Made(function, [] if None in given and spread else kinds, given - {None})


def _calls(node, scopes):
    """Give each call under the node, with the module, classes and functions around it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child, scopes
        is_scope = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        yield from _calls(child, [*scopes, child] if is_scope else scopes)


def _name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _strings(expression, scopes):
    """Give every string that the expression can be or, for a dictionary, can hold."""
    match expression:
        case ast.Constant(str(value)):
            return [value]
        case ast.IfExp(_, first, second):
            return _strings(first, scopes) + _strings(second, scopes)
        case ast.Dict(_, values):
            return [each for value in values for each in _strings(value, scopes)]
        case ast.Subscript(table):
            return _strings(table, scopes)
        case ast.Name(name):
            sources = [*_assigned(name, scopes), *_passed(name, scopes)]
            if sources := sources or [*_assigned(name, scopes[:1])]:
                return [each for source in sources for each in _strings(*source)]
    raise LookupError(ast.unparse(expression))


def _assigned(name, scopes):
    """Give what the innermost scope assigns to that name."""
    scope = scopes[-1]
    for node in scope.body if isinstance(scope, ast.Module) else ast.walk(scope):
        match node:
            case ast.Assign([ast.Name(target)], value) if target == name:
                yield value, scopes
            case ast.AnnAssign(ast.Name(target), _, value) if target == name:
                yield value, scopes
            case ast.comprehension(
                ast.Tuple([_, ast.Name(target)]), ast.Call(ast.Attribute(table, "items"))
            ) if target == name:
                yield table, scopes


def _passed(name, scopes):
    """Give what the callers of a private function, all in its own file, pass as that parameter."""
    module, function = scopes[0], scopes[-1]
    if not hasattr(function, "args") or not function.name.startswith("_"):
        return
    parameters = [each.arg for each in function.args.args if each.arg != "self"]
    for call, around in _calls(module, [module]) if name in parameters else ():
        if _name_of(call) == function.name:
            arguments = dict(zip(parameters, call.args, strict=False))
            yield (arguments | {each.arg: each.value for each in call.keywords})[name], around
