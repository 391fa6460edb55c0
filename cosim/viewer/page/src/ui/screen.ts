// One run with all its controls, as both the viewer and the report show it.
import { Player } from "../run/player";
import type { Run } from "../run/run";
import { PLAIN, quantitiesOf, startingLook } from "../scene/look";
import type { Painter } from "../scene/painter";
import { Rig, cameraNames } from "../scene/rig";
import { World } from "../scene/world";
import { Panel } from "./panel";
import { Plots } from "./plots";
import { Stage } from "./stage";
import { Timeline } from "./timeline";

const PLOT_INTERVAL = 400; // ms between two updates of a live run's plots

export class Screen {
  readonly player: Player;
  readonly world: World;
  readonly stage: Stage;
  readonly panel: Panel;
  readonly timeline: Timeline;
  readonly plots: Plots;
  private arePlotsOutdated = false;
  private isPlotting = false;

  /** What was chosen on the `former` screen, of a run that has been replaced, carries over. */
  constructor(
    readonly run: Run,
    painter: Painter | null,
    onError: (error: unknown) => void,
    { isReport = false, former }: { isReport?: boolean; former?: Screen },
  ) {
    const look = former?.world.look ?? startingLook(run);
    for (const of of ["points", "solids"] as const) {
      const isKnown = look[of].by === PLAIN || quantitiesOf(run, of).has(look[of].by);
      if (!isKnown) look[of] = startingLook(run)[of];
    }
    const rigs = (former?.stage.rigs ?? []).map((old) => {
      const names = cameraNames(run);
      if (old.isMoved && names.includes(old.name)) return old;
      const rig = new Rig();
      rig.choose(names.includes(old.name) ? old.name : names[0], run);
      return rig;
    });
    const { plots } = run.description;
    const isSame = JSON.stringify(former?.run.description.plots) === JSON.stringify(plots);
    this.player = new Player(run, onError);
    this.world = new World(run, look);
    this.stage = new Stage(painter, this.world, this.player, rigs, isReport);
    this.panel = new Panel(this.world, this.stage);
    this.timeline = new Timeline(this.player);
    const onTraces = () => look.layers.paths && this.stage.redraw();
    const shown = former && isSame ? former.plots.descriptions : plots;
    this.plots = new Plots(this.player, shown, onTraces, onError);
  }

  /** Call it once the parts are on the page, and whenever the run has grown. */
  refresh() {
    this.player.catchUp();
    this.panel.refresh();
    void this.replot();
  }

  dispose() {
    this.arePlotsOutdated = false;
    this.player.stop();
    for (const part of [this.stage, this.timeline, this.plots, this.world]) part.dispose();
  }

  private async replot() {
    this.arePlotsOutdated = true;
    if (this.isPlotting) return;
    this.isPlotting = true;
    while (this.arePlotsOutdated) {
      this.arePlotsOutdated = false;
      const started = performance.now();
      await this.plots.load();
      // Long signals are asked for less often, so that they leave the server time for frames.
      const pause = Math.max(PLOT_INTERVAL, 3 * (performance.now() - started));
      if (this.run.isLive) await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.isPlotting = false;
  }
}
