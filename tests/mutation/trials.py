"""Sets tests against one mutant, in a forked copy of a pytest session that has collected them."""

import ast
import builtins
import gc
import json
import os
import resource
import signal
import sys
import time
import traceback
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType

import pytest
from changes import rewrite
from hypothesis import Phase, settings

_MEMORY = 4 << 30


def forked(work, *arguments):
    """Gives what `work` does, and keeps all that it changes from this process."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
            with os.fdopen(writer, "w") as pipe:
                json.dump(work(*arguments), pipe)
        except BaseException:
            traceback.print_exc()
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    if not answer:
        sys.exit(f"{work.__name__} gave no answer.")
    return json.loads(answer)


def collected(arguments, work):
    """Gives what `work` makes of the tests, by id, or None if they cannot be collected."""
    answers = []

    class Plugin:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self):
            settings.register_profile("unshrunk", settings.default, phases=[Phase.explicit, Phase.generate])
            settings.load_profile("unshrunk")

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session):
            gc.freeze()
            answers.append(None if session.testsfailed else work({item.nodeid: item for item in session.items}))
            return True

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    quiet = ["-s", "--assert=plain", "-p", "no:terminal", "-o", "addopts=--import-mode=importlib"]
    pytest.main([*arguments, *quiet], [Plugin()])
    return answers[0] if answers else None


class _TooSlow(BaseException):
    pass


def _stop(*_):
    raise _TooSlow


def first_failure(tests):
    """Takes each test with the seconds of CPU that it may use."""
    signal.signal(signal.SIGPROF, _stop)
    for item, seconds in tests:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            item.ihook.pytest_runtest_setup(item=item)
            item.ihook.pytest_runtest_call(item=item)
            item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
        except (Exception, pytest.fail.Exception, _TooSlow):
            return item.nodeid
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def reach(items, mutants, functions):
    """For each test, its seconds and the numbers of the mutants that could matter to it."""
    cues, reached, operands = {}, set(), {}
    for number, mutant in enumerate(mutants):
        node, cue = mutant.cue
        cues.setdefault(id(node), {}).setdefault(str(cue), []).append(number)

    def truth(site, value):
        reached.update(cues[site].get(str(bool(value)), ()))
        return value

    def operand(site, n, value):
        if n and operands[site] == value:
            reached.update(cues[site].get(str(n - 1), ()))
        operands[site] = value
        return value

    vars(builtins).update(_run=lambda site: reached.update(cues[site]["None"]), _truth=truth, _operand=operand)

    def noting(node):
        def call(name, *arguments):
            return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(site), *arguments], [])

        wanted = cues.get(site := id(node), {})
        if any(map(str.isdigit, wanted)):
            sides = enumerate([node.left, *node.comparators])
            node.left, *node.comparators = (call("_operand", ast.Constant(n), side) for n, side in sides)
        if "True" in wanted or "False" in wanted:
            node = call("_truth", node)
        if "None" not in wanted:
            return node
        return (
            [ast.Expr(call("_run")), node] if isinstance(node, ast.stmt) else ast.BoolOp(ast.Or(), [call("_run"), node])
        )

    for mutant in {id(mutant.function): mutant for mutant in mutants if mutant.function}.values():
        rewrite(mutant.function, noting)
        _swap(mutant, functions)

    def alone(item):
        start = time.process_time()
        if first_failure([(item, 60)]):
            sys.exit(f"{item.nodeid} fails with no mutant.")
        return time.process_time() - start, sorted(reached)

    return {name: forked(alone, item) for name, item in items.items()}


def live_functions():
    """By module and name, whatever decorates them."""
    gc.unfreeze()
    found = [each for each in gc.get_objects() if isinstance(each, FunctionType)]
    gc.freeze()
    return {(each.__globals__.get("__name__"), each.__code__.co_qualname): each for each in found}


def in_place(mutant, functions, tests):
    rewrite(mutant.function, lambda node: mutant.new if node is mutant.old else node)
    _swap(mutant, functions)
    return first_failure(tests)


def imported_afresh(mutant, arguments, limits):
    """For a constant, which other modules have already copied."""
    path, usual = import_module(f"eyeline.systems.{mutant.module}").__file__, SourceFileLoader.get_code
    rewrite(mutant.tree, lambda node: mutant.new if node is mutant.old else node)
    code = compile(mutant.tree, path, "exec")
    SourceFileLoader.get_code = lambda loader, name: code if loader.path == path else usual(loader, name)
    for name in [name for name in sys.modules if name.split(".")[0] in ("eyeline", "support", "tests", "conftest")]:
        del sys.modules[name]
    answer = collected(arguments, lambda items: [first_failure((items[name], limits[name]) for name in limits)])
    return answer[0] if answer else "import"


def _swap(mutant, functions):
    function = functions[f"eyeline.systems.{mutant.module}", mutant.owner]
    names, source = mutant.owner.split("."), ast.Module([mutant.function], [])
    if len(names) > 1:
        # A method is compiled within a class, so that `super()` works.
        source = ast.parse(f"class {names[0]}: pass")
        source.body[0].body = [mutant.function]
        mutant.function.body += ast.parse("if 0: __class__").body * len(function.__code__.co_freevars)
    code = compile(source, function.__code__.co_filename, "exec")
    for name in names:
        code = next(each for each in code.co_consts if isinstance(each, CodeType) and each.co_name == name)
    function.__code__ = code
