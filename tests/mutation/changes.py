"""Finds each small change that can be made to a module."""

import ast
import copy
from collections import Counter
from dataclasses import dataclass

from scope import FIRST_ARGUMENTS, LEFT_OUT, WORDING

_SWAPS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.FloorDiv: ast.Mult, ast.Mod: ast.Mult,
    ast.Pow: ast.Mult, ast.BitOr: ast.BitAnd, ast.BitAnd: ast.BitOr,
}  # fmt: skip
_CALLS = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "abs": "float"}
_UNSEARCHED = ("annotation", "returns", "decorator_list", "bases", "targets", "target")


@dataclass
class Mutant:
    module: str
    tree: ast.Module
    owner: str
    """The function, or the constant, that it is in."""
    function: ast.FunctionDef | None
    """None if the change takes effect as the module is imported."""
    old: ast.AST
    new: ast.AST
    change: str
    cue: tuple[ast.AST, bool | int | None]
    """It can matter only if this node is run (None), is true or false, or has a tie at its nth comparison."""

    @property
    def place(self):
        return f"{self.module}.{self.owner}"


def mutants(module, tree, only=None):
    found, count = [], Counter()
    for owner, top in _owners(tree.body):
        for node, parent in _nodes(top, top) if only in (None, owner) else ():
            is_function = isinstance(top, ast.FunctionDef) and node not in ast.walk(top.args)
            for new, words, *cue in _changes(node, parent):
                count[owner, words] += 1
                change = words if count[owner, words] == 1 else f"{words} #{count[owner, words]}"
                is_pure = not any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))
                cue = tuple(cue) if cue and is_pure else (node, None)
                found.append(Mutant(module, tree, owner, top if is_function else None, node, new, change, cue))
    return found


def rewrite(tree, replacement):
    """Puts `replacement(node)` in place of each node, innermost first."""

    class Rewriter(ast.NodeTransformer):
        def visit(self, node):
            return replacement(self.generic_visit(node))

    ast.fix_missing_locations(Rewriter().visit(tree))


def _owners(body, prefix=""):
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name not in LEFT_OUT:
            yield from _owners(node.body, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef) and node.name not in LEFT_OUT:
            yield prefix + node.name, node
        elif (names := _assigned(node)) and names[0] != "facts":
            yield prefix + names[0], node


def _assigned(node):
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return [name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]


def _called(node):
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _is_left_out(node):
    match node:
        case ast.Call():
            return _called(node) in WORDING or _called(node).isupper()
        case ast.Expr():
            return _is_left_out(node.value)
        case ast.keyword():
            return node.arg in LEFT_OUT
        case ast.If(body=[ast.Expr(ast.Call() as call)]):
            return _called(call) == "fail"
    return bool(_assigned(node)) and LEFT_OUT.issuperset(_assigned(node))


def _nodes(node, parent):
    if _is_left_out(node):
        return
    yield node, parent
    if isinstance(node, ast.Call) and _called(node) in FIRST_ARGUMENTS:
        kept = (keyword for keyword in node.keywords if keyword.arg == "witnesses")
        children = [node.func, *node.args[: FIRST_ARGUMENTS[_called(node)]], *kept]
    else:
        values = (value for name, value in ast.iter_fields(node) if name not in _UNSEARCHED)
        children = [child for value in values for child in (value if isinstance(value, list) else [value])]
    for child in children:
        if isinstance(child, ast.AST):
            yield from _nodes(child, node)


def _with(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def _text(node):
    text = ast.unparse(node).strip()
    return text if len(text) <= 60 else f"{text[:35]}…{text[-24:]}"


def _changes(node, parent):
    """Each replacement for one node, the words that say what it is, and perhaps its cue."""
    is_test = isinstance(parent, ast.If | ast.IfExp) and node is parent.test
    is_filter = isinstance(parent, ast.comprehension) and node in parent.ifs
    for value in (True, False) if is_test else (True,) if is_filter else ():
        yield ast.Constant(value), f"if {_text(node)} → if {value}", node, not value
    for new in _altered(node):
        yield new, f"{_text(node)} → {_text(new)}"
    match node:
        # With a tolerance, `<` and `<=` are alike. It is the tolerance's sign that gets changed.
        case ast.Compare() if not any(getattr(name, "id", "") == "TOUCH" for name in ast.walk(node)):
            for n, operator in enumerate(node.ops):
                new = _with(node, ops=[*node.ops[:n], _SWAPS[type(operator)](), *node.ops[n + 1 :]])
                is_order = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                yield new, f"{_text(node)} → {_text(new)}", node, n if is_order else None
        case ast.Constant(value=int() | float() as value):
            new = not value if isinstance(value, bool) else value + 1
            around = f" in {_text(parent)}" if isinstance(parent, ast.expr | ast.keyword) else ""
            yield ast.Constant(new), f"{value} → {new}{around}"
        case ast.BoolOp():
            for value in node.values:
                rest = [other for other in node.values if other is not value]
                is_result = value is node.values[-1] and not (is_test or is_filter)
                new = _with(node, values=rest) if len(rest) > 1 else rest[0]
                yield new, f"without {_text(value)}", value, None if is_result else isinstance(node.op, ast.Or)
        case ast.List() | ast.Set() if len(node.elts) > 1 and any(isinstance(e, ast.Starred) for e in node.elts):
            for item in node.elts:
                yield _with(node, elts=[other for other in node.elts if other is not item]), f"without {_text(item)}"
        case ast.Call() if _called(node) in ("replace", "change", "Unit"):
            for item in (keyword for keyword in node.keywords if not _is_left_out(keyword)):
                rest = [other for other in node.keywords if other is not item]
                yield _with(node, keywords=rest), f"without {_text(item)}"
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.AugAssign() | ast.Break() | ast.Continue():
            yield ast.Pass(), f"without {_text(node)}"
        case ast.Assign(targets=[ast.Attribute()]):
            yield ast.Pass(), f"without {_text(node)}"


def _altered(node):
    match node:
        case ast.BinOp() | ast.AugAssign() if type(node.op) in _SWAPS:
            yield _with(node, op=_SWAPS[type(node.op)]())
        case ast.UnaryOp():
            yield node.operand
        case ast.Call(func=ast.Name(name)) if name in _CALLS:
            keywords = [] if name == "sorted" else node.keywords
            yield _with(node, func=ast.Name(_CALLS[name], ast.Load()), keywords=keywords)
