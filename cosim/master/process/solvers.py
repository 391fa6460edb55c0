"""All the solvers of a run: starts them, takes them as far as `check`, watches and stops them."""

import json
import os
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self, TypeVar

import zmq
from msgspec.structs import replace

from cosim import zmtp
from cosim.errors import InputError, did_you_mean
from cosim.master.process.display import Display
from cosim.master.process.interrupts import Interrupts
from cosim.master.process.launcher import Child, Launcher
from cosim.master.process.links import DirectLink, Link, LocalLink, LoopbackLink
from cosim.master.process.peer import Peer
from cosim.protocol import messages as wire
from cosim.protocol.codec import ProtocolError
from cosim.protocol.layout import check_declaration
from cosim.results.storage.records import Event
from cosim.scenario.conversion import convert
from cosim.scenario.document import Document, Key
from cosim.scenario.metrics import followed_ports
from cosim.scenario.plan import Launch, Plan, make_plan, plan_launches
from cosim.scenario.tables import CouplingTable, SolverTable, own_keys

M = TypeVar("M", bound=wire.Message)
_TIME_TO_CLOSE, _TIME_TO_CLOSE_IN_HASTE = 10.0, 1.0


class SolverProcesses:
    """A context manager: on leaving it, every solver is closed and its process gone."""

    plan: Plan

    def __init__(self, document: Document, display: Display | None = None) -> None:
        self.document = document
        self.display = display or Display()
        self.interrupts = Interrupts()
        self.peers: dict[str, Peer] = {}
        self.resolved: dict[str, Any] = {}
        """The scenario in SI, as the solvers were given it."""
        self.kept_settings: dict[str, dict[str, Any]] = {}
        """Those of a run that is resumed, where the scenario is silent."""
        self.events: list[Event] = []
        """Those not yet recorded."""
        self.now: int | None = None
        """The end of the window being stepped, in nanoseconds; None during set-up."""
        self.watches: list[Callable[[], None]] = []
        """Further things to look at while waiting."""
        self.open_inputs = False
        """An input may be left unwired, for the caller to set."""
        self.is_checking = False
        """The solvers will not be initialised."""
        self.module_paths: list[str] = []
        """Where solvers in Python also look for modules."""
        self.launches = plan_launches(document)
        self._configurations: dict[str, wire.Configure] = {}
        self.answered_at = 0.0
        self._listener: Any = None
        self._is_shut_down = False
        self._shown = 0

    def __enter__(self) -> Self:
        self.interrupts.catch()
        self.launcher = Launcher()
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        try:
            self.shut_down(in_haste=True)
        finally:
            for peer in self.peers.values():
                peer.link.close()
            if self._listener:
                self._listener.close()
            self.launcher.close()
            self._context.destroy()
            self.interrupts.release()
        if self.interrupts.requested_at and not raised:
            raise KeyboardInterrupt  # it came too late to stop this work, but is not lost

    def start(self) -> None:
        """Launch the solvers, and read the rest of the scenario while they start up."""
        for name, launch in self.launches.items():
            if launch:
                self._launch(name, launch)
        self.plan = make_plan(self.document)
        self.resolved = self.plan.tables.model_dump(by_alias=True, exclude_none=True)
        for name, table in self.plan.tables.solvers.items():
            if table.remote:
                self._await_remote(name)
            self.peers[name].timeout = table.timeout or self.plan.tables.run.timeout
        self.peers = {name: self.peers[name] for name in self.launches}

    def greet(self) -> None:
        for name, peer in self.peers.items():
            listen = self.plan.tables.run.listen
            self.display.activity(name, "starting" if peer.child else f"awaited at {listen}")
        for name, peer in self.peers.items():
            peer.hello = peer.answer(wire.Hello)
            self.display.activity(name, None)

    def configure(self, resuming: bool = False) -> None:
        requests = {name: self._configuration(peer, resuming) for name, peer in self.peers.items()}
        self._configurations = requests
        owners = {name: self.plan.tables.solvers[name].model_of for name in self.peers}
        self._declare({name: requests[name] for name, owner in owners.items() if not owner})
        for name, owner in owners.items():
            if owner:
                requests[name].model = self.peers[owner].declared.model
                if not requests[name].model:
                    text = f"{owner} has no bodies and joints to tell. Name a multibody solver."
                    raise self.document.error(("solvers", name, "model_of"), text)
        self._declare({name: requests[name] for name, owner in owners.items() if owner})

    def require_resettable(self) -> None:
        for name, peer in self.peers.items():
            if not (peer.declared.can_reset or peer.child):
                raise InputError(f'the remote solver "{name}" cannot be reset. Make a new run.')

    def reset(self, seed: int | None) -> None:
        """Take every solver back to where `check` left it."""
        if seed is not None:
            self.resolved["run"]["seed"] = seed
            self._configurations = {
                name: replace(request, seed=seed) for name, request in self._configurations.items()
            }
        for peer in [peer for peer in self.peers.values() if not peer.declared.can_reset]:
            self._relaunch(peer)
        self.now = None
        self.forget_events()
        self.configure_again(list(self.peers))

    def configure_again(self, names: list[str]) -> None:
        self._declare({name: self._configurations[name] for name in names})
        self.check(names)

    def _relaunch(self, old: Peer) -> None:
        launch = self.launches[old.name]
        assert launch and old.child
        old.ask(wire.Close())
        old.child.wait(_TIME_TO_CLOSE)
        old.link.close()
        self.launcher.dismiss(old.child)
        self._launch(old.name, launch)
        peer = self.peers[old.name]
        peer.timeout = old.timeout
        peer.hello = peer.answer(wire.Hello)

    def _declare(self, requests: dict[str, wire.Configure]) -> None:
        peers = [self.peers[name] for name in requests]
        for peer, declared in self.ask_all(peers, lambda p: requests[p.name], wire.Declare):
            peer.declared = declared
            try:
                check_declaration(declared)
            except ProtocolError as error:
                raise peer.failure(f"declared {error}.") from None

    def check(self, names: list[str] | None = None) -> None:
        """Show each solver the shapes of the bodies that it loads."""
        bodies = {
            f"{peer.name}.{body.name}": wire.BodyDeclaration(
                f"{peer.name}.{body.name}", body.shapes, body.origin, body.start
            )
            for peer in self.peers.values()
            for body in peer.declared.bodies
        }
        for name, coupling in self.plan.tables.couplings.items():
            for index, body in enumerate(coupling.bodies):
                if body not in bodies:
                    key = ("couplings", name, "bodies", str(index))
                    hint = did_you_mean(body, bodies)
                    raise self.document.error(key, f"there is no such body. {hint}")
        for peer, checked in self.ask_all(
            [self.peers[name] for name in names or self.peers],
            lambda peer: wire.Check([bodies[name] for name in self.coupled_to(peer.name)]),
            wire.Done,
        ):
            peer.checked = checked
            peer.declared.needs = checked.needs or peer.declared.needs

    def coupled_to(self, solver: str) -> list[str]:
        couplings = self.plan.tables.couplings.values()
        return [body for c in couplings if c.solver == solver for body in c.bodies]

    def ask_all(
        self, peers: Iterable[Peer], request: Callable[[Peer], wire.Message], kind: type[M]
    ) -> list[tuple[Peer, M]]:
        """Ask them all at once, then gather their answers."""
        asked = list(peers)
        for peer in asked:
            peer.ask(request(peer))
        answers = []
        for peer in asked:
            answers.append((peer, peer.answer(kind)))
            self.display.activity(peer.name, None)
        return answers

    def shut_down(self, in_haste: bool = False) -> None:
        """Close every solver, and end those that will not go."""
        if self._is_shut_down:
            return
        self._is_shut_down = True
        machines = []
        for peer in self.peers.values():
            was_busy = peer.busy
            peer.ask(wire.Close())
            if was_busy and peer.child:
                peer.child.interrupt()
                peer.link.close()  # for one that leaves SIGTERM to its master
            elif hasattr(peer, "declared") and peer.declared.hardware:
                machines.append(peer)
        limit = _TIME_TO_CLOSE_IN_HASTE if in_haste else _TIME_TO_CLOSE
        deadline = time.monotonic() + limit
        for name, peer in self.peers.items():
            if peer.child and not peer.child.wait(deadline - time.monotonic()):
                peer.child.kill()
                if not in_haste:
                    self.tell(
                        "warning",
                        "close",
                        f"{name} had not closed after {limit:g} s, and was killed.",
                    )
            elif peer.child and peer.child.exit_code and not in_haste:
                last = "".join(peer.child.last_lines(1))
                self.tell("warning", "close", f"{name} {peer.child.ending()} while closing. {last}")
        for peer in machines:  # one may not have been stopped
            peer.hear_farewell()

    def supervise(self) -> None:
        self.interrupts.raise_if_overdue()
        for peer in self.peers.values():
            peer.check_alive()
        for watch in self.watches:
            watch()
        self.show_events()
        self.display.echo(self.children())

    def children(self) -> dict[str, Child]:
        return {name: peer.child for name, peer in self.peers.items() if peer.child}

    def show_events(self) -> None:
        for event in self.events[self._shown :]:
            self.display.event(event)
        self._shown = len(self.events)

    def forget_events(self, keep: int = 0) -> None:
        del self.events[keep:]
        self._shown = min(self._shown, keep)

    def hear(self, peer: Peer, remark: wire.Event | wire.Progress) -> None:
        if isinstance(remark, wire.Progress):
            self.display.activity(peer.name, remark.activity, remark.fraction)
        else:
            when = (self.now or 0) if remark.time is None else remark.time
            self.events.append(
                Event(when / 1e9, peer.name, remark.level, remark.code, remark.subject, remark.text)
            )

    def tell(self, level: str, code: str, text: str, subject: str = "") -> None:
        """An event of the master's own."""
        self.events.append(Event((self.now or 0) / 1e9, "run", level, code, subject, text))

    def when(self) -> str:
        if self.now is None:
            return "during set-up"
        return f"in the window that ends at {self.now / 1e9:.9g} s"

    def _launch(self, name: str, launch: Launch) -> None:
        path = self.launcher.folder / f"{self.launcher.count}.socket"
        is_direct = launch.is_python_class and zmtp.IS_USED
        link: DirectLink | LocalLink
        if is_direct:
            link = DirectLink(path)
        else:
            link = (LocalLink if zmq.has("ipc") else LoopbackLink)(self._context, path)
        environment = {"COSIM_ENDPOINT": link.endpoint, "COSIM_KEYS": link.keys}
        environment |= {"COSIM_NAME": name, "COSIM_LAUNCHED_AT": link.endpoint}
        environment["COSIM_PATHS"] = json.dumps(list(map(os.path.abspath, self.module_paths)))
        try:
            child = self.launcher.start(launch, environment)
        except OSError as error:
            link.close()
            raise self.document.error(
                ("solvers", name, "command"),
                f"it does not start: {error.strerror}. A script needs its interpreter named first.",
            ) from None
        self._add(name, link, child)

    def _await_remote(self, name: str) -> None:
        from cosim.master.process.listener import Listener  # its authenticator is slow to import

        if not self._listener:
            report = partial(self.tell, "warning", "turned_away")
            self._listener = Listener(self._context, self.plan, report)
        self._add(name, self._listener.expect(name), None)

    def _add(self, name: str, link: Link, child: Child | None) -> None:
        self.peers[name] = Peer(name, link, child, self, partial(self._blame_setting, name))

    def _blame_setting(self, solver: str, key: str, text: str) -> InputError:
        parts = tuple(filter(None, key.split(".")))
        absolute = parts[:1] in (("couplings",), ("run",)) and len(parts) > 1
        return self.document.error(parts if absolute else ("solvers", solver, *parts), text)

    def _configuration(self, peer: Peer, resuming: bool) -> wire.Configure:
        plan, table = self.plan, self.plan.tables.solvers[peer.name]
        settings = self._converted(peer, ("solvers", peer.name), table, peer.hello.settings_schema)
        kept = self.kept_settings.get(peer.name, {})
        if kept.keys() <= peer.hello.settings_schema.get("properties", {}).keys():
            settings = kept | settings
            self.resolved["solvers"][peer.name].update(settings)
        couplings = [
            wire.Coupling(
                name,
                coupling.bodies,
                self._converted(peer, ("couplings", name), coupling, peer.hello.coupling_schema),
            )
            for name, coupling in plan.tables.couplings.items()
            if coupling.solver == peer.name
        ]
        window = plan.window * table.every
        duration = -(-plan.steps // table.every) * window
        run = plan.tables.run
        return wire.Configure(
            *(settings, window, duration, run.gravity, run.seed, couplings, resuming, run.realtime),
            followed=followed_ports(plan, peer.name),
            adaptive=True,
            checking=self.is_checking,
        )

    def _converted(
        self, peer: Peer, key: Key, table: SolverTable | CouplingTable, schema: dict[str, Any]
    ) -> dict[str, Any]:
        written, known = table.model_extra or {}, own_keys(type(table))
        try:
            if taken := [name for name in known if name in schema.get("properties", ())]:
                raise peer.failure(
                    f'has a setting "{taken[0]}", which it would never be given: the master reads '
                    f"that key of [{'.'.join(key)}]. Rename the setting."
                )
            settings = convert(self.document, key, written, {"type": "object", **schema}, known)
        except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise peer.failure(f"sent a settings schema that cannot be read ({error!r}).") from None
        self.resolved[key[0]][key[1]].update(settings)
        return dict(settings)
