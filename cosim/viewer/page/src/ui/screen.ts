// One run with all its controls, as both the viewer and the report show it.
import { Player } from "../run/player";
import type { Run } from "../run/run";
import type { Description } from "../run/types";
import { COLOURED, choiceOf, startingLook } from "../scene/look";
import type { Painter } from "../scene/painter";
import { Rig, rigsFor } from "../scene/rig";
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
    /** The former screen, unless the scenario has been given another wish in this regard. */
    const kept = (wish: (description: Description) => unknown) => {
      const [old, fresh] = [former?.run, run].map((r) => r && JSON.stringify(wish(r.description)));
      return old === fresh ? former : undefined;
    };
    const look =
      kept(({ view: v }) => [v.color, v.surface, v.map, v.show, v.hide])?.world.look ??
      startingLook(run);
    for (const of of COLOURED.keys()) {
      if (!choiceOf(run, of, look[of].by)) look[of] = startingLook(run)[of];
    }
    const rigs =
      kept(({ view }) => [view.viewports, Object.keys(view.cameras)])?.stage.rigs.map((old) =>
        old.isMoved && kept(({ view }) => view.cameras[old.name]) ? old : new Rig(old.name, run),
      ) ?? rigsFor(run);
    this.player = new Player(run, onError);
    if (former && !run.isLive) {
      if (former.player.isFollowing) this.player.follow();
      else this.player.seek(former.player.time);
    }
    this.world = new World(run, look);
    this.stage = new Stage(painter, this.world, this.player, rigs, isReport);
    this.panel = new Panel(this.world, this.stage);
    this.timeline = new Timeline(this.player);
    const onTraces = () => look.layers.paths && this.stage.redraw();
    const shown = kept(({ plots }) => plots)?.plots.descriptions ?? run.description.plots;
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
