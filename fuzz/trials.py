"""Tries files on one reader, and keeps the first file that shows each kind of fault."""

import signal
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from typing import NoReturn
from zlib import crc32

from eyeline import SceneError
from fuzz import formats
from fuzz.mutations import Stock, mutate
from fuzz.readers import READERS


class Hang(BaseException):
    """Not an Exception, so that no reader can catch it."""


def _hang(*_: object) -> NoReturn:
    raise Hang


class Trials:
    def __init__(self, name: str, out: Path, patience: float) -> None:
        """`patience` is the processor's seconds that one file may take."""
        self.name, self.seeds = name, READERS[name].seeds()
        self.outcomes: Counter[str] = Counter()
        self.faults: set[str] = set()
        self._out, self._patience = out, patience
        documents = list(filter(None, map(formats.parse, self.seeds)))
        systems = {each.get("rules") for each in documents}
        self._stocks = {str(r): Stock(each for each in documents if each.get("rules") == r) for r in systems}
        self._all = Stock(documents)

    def spoilt(self, content: bytes, dice: Random) -> bytes:
        if (data := formats.parse(content)) is None or dice.random() < 0.05:
            start = dice.randint(0, len(content))
            return content[:start] + dice.randbytes(dice.randint(0, 2)) + content[start + dice.choice((0, 1, 9, 999)) :]
        stock = self._stocks.get(str(data.get("rules")), self._all)
        for _ in range(dice.choice((1, 1, 1, 2, 2, 4))):
            mutate(data, stock, dice)
        return formats.written_like(content, data)

    def attempt(self, content: bytes) -> bool:
        """Whether the reader took it."""
        signal.signal(signal.SIGPROF, _hang)
        signal.setitimer(signal.ITIMER_PROF, self._patience)
        try:
            outcome = self._use(content)
        except (Exception, Hang) as error:
            outcome = "faulty"
            self._keep(content, error)
        self.outcomes[outcome] += 1
        return outcome == "read"

    def _use(self, content: bytes) -> str:
        try:
            READERS[self.name].use(content)
        except SceneError as error:
            str(error).encode()  # It must be printable.
            return "refused"
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return "read"

    def _keep(self, content: bytes, error: BaseException) -> None:
        ours = [frame for frame in traceback.extract_tb((error.__cause__ or error).__traceback__) if frame.lineno]
        last = next((frame for frame in reversed(ours) if "eyeline" in Path(frame.filename).parts), ours[-1])
        kind = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
        # Whatever goes wrong in reading a value does so at one line, so a refusal is told apart by its words.
        kind += f" {error.__cause__.cause[:12]}" if isinstance(error.__cause__, SceneError) else ""
        if kind not in self.faults:
            self.faults.add(kind)
            self._out.mkdir(parents=True, exist_ok=True)
            (path := self._out / f"{self.name}-{crc32(content):08x}").write_bytes(content)
            path.with_suffix(".txt").write_text("".join(traceback.format_exception(error)), errors="replace")
            print(f"{kind}: {path}: {error!a:.200}", flush=True)

    def __str__(self) -> str:
        counts = ", ".join(f"{self.outcomes[outcome]} {outcome}" for outcome in ("read", "refused", "faulty"))
        return f"{self.name}: {self.outcomes.total()} files, {counts}, {len(self.faults)} kinds of fault"
