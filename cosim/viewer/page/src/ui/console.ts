// Keyboard and gamepad for a live run's consoles. The page only says what is held; the solver of
// type "console" makes signals of it, and lets go by itself if the page falls silent.
import type { Run } from "../run/run";
import type { SocketSource } from "../run/sources";
import { button, element } from "./dom";
import { section } from "./panel";

const INTERVAL = 20; // ms

export class Console {
  private status = element("p.hint");
  private bindings = element("dl.bindings");
  private toggle = button("Take the controls", () => this.take(!this.isTaken));
  readonly root = section("Controls", this.toggle, this.status, this.bindings);
  private isTaken = false;
  /** Each key's name when it went down, by its code: shift may rename it before it comes up. */
  private keys = new Map<string, string>();
  private timer = 0;
  private listed = -1;

  constructor(private source: SocketSource) {
    this.root.hidden = true;
    this.toggle.classList.add("take");
    source.onLostControls = () => this.take(false);
    addEventListener("keydown", (event) => this.press(event), true);
    addEventListener("keyup", (event) => this.release(event), true);
    addEventListener("blur", () => this.take(false));
    document.addEventListener("visibilitychange", () => this.take(false));
    // A menu takes the keys' releases for itself.
    addEventListener("contextmenu", () => this.keys.clear());
    this.take(false);
  }

  /** A console says what its controls are in events of the code "control". */
  show(run: Run) {
    const controls = run.events.filter(({ code }) => code === "control");
    this.root.hidden = !run.isLive || !controls.length;
    if (this.root.hidden) this.take(false);
    if (this.listed === controls.length) return;
    this.listed = controls.length;
    this.bindings.replaceChildren(
      ...controls.flatMap(({ subject, text }) => [
        element("dt", {}, subject.replaceAll("_", " ")),
        element("dd", {}, text.replace(`${subject}: `, "")),
      ]),
    );
  }

  private take(isTaken: boolean) {
    if (isTaken) this.source.tell({ ask: "take" });
    else if (this.isTaken) this.source.tell({ ask: "hold", controls: null });
    this.isTaken = isTaken;
    this.keys.clear();
    clearInterval(this.timer);
    if (isTaken) this.timer = window.setInterval(() => this.send(), INTERVAL);
    this.toggle.ariaPressed = String(isTaken);
    this.toggle.textContent = isTaken ? "You have the controls" : "Take the controls";
    this.status.textContent = isTaken
      ? "Esc, or leaving this window, lets go."
      : "Keys and gamepad do nothing now.";
  }

  private press(event: KeyboardEvent) {
    if (!this.isTaken) return;
    // Some systems send no release for a key that came up while one of these was down.
    if (event.ctrlKey || event.metaKey || event.altKey) this.keys.clear();
    else if (event.key === "Escape") this.take(false);
    else {
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) this.keys.set(event.code, nameOf(event));
    }
    this.send();
  }

  private release(event: KeyboardEvent) {
    if (!this.isTaken) return;
    event.preventDefault();
    this.keys.delete(event.code);
    this.send();
  }

  private send() {
    if (!this.isTaken) return;
    const controls: Record<string, number> = {};
    const hold = (name: string, value: number) => {
      if (value > (controls[name] ?? 0)) controls[name] = value;
    };
    for (const name of this.keys.values()) hold(name, 1);
    for (const pad of navigator.getGamepads?.() ?? []) {
      pad?.axes.forEach((value, n) => hold(`axis ${n}${value < 0 ? "-" : "+"}`, Math.abs(value)));
      pad?.buttons.forEach(({ value }, n) => hold(`button ${n}`, value));
    }
    this.source.tell({ ask: "hold", controls });
  }
}

/** "w", "7", "space", "up", "pagedown", "shift". */
function nameOf({ key, code }: KeyboardEvent) {
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  return key === " " ? "space" : key.replace(/^Arrow/, "").toLowerCase();
}
