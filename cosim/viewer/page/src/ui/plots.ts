// Plots of signals against time, tied to the playhead and zoomed together.
import uPlot from "uplot";
import type { Player } from "../run/player";
import type { PlotDescription, Signal } from "../run/types";
import { formatNumber, shownUnit, withUnit } from "../units";
import { Chart, axis, lineColour } from "./chart";
import { element } from "./dom";
import { PathChart } from "./paths";

const ROUND_OFF = 1e-12; // of a plot's largest value

/** The server has thinned the line already, and uPlot's own thinning would leave it ragged. */
const everyPoint: uPlot.Series.PathBuilder = (plot, series) => {
  const stroke = new Path2D();
  let isBroken = true;
  Array.from(plot.data[series]).forEach((value, n) => {
    if (value === undefined) return; // a time of another line's
    if (value !== null) {
      const [x, y] = [plot.valToPos(plot.data[0][n], "x", true), plot.valToPos(value, "y", true)];
      stroke[isBroken ? "moveTo" : "lineTo"](x, y);
    }
    isBroken = value === null;
  });
  return { stroke };
};

class SignalChart extends Chart {
  private signals: Signal[] = [];
  private shown = { name: "", factor: 1 };
  private playhead = element("div.playhead");
  private loads = 0;
  private largest = 0;

  constructor(
    readonly description: PlotDescription,
    private plots: Plots,
    private player: Player,
  ) {
    super(description.title, description.signals, () => plots.remove(this));
    const lines = description.signals.map((_, n) => ({
      stroke: lineColour(n),
      width: 1.5,
      pxAlign: 0,
      paths: everyPoint,
      points: { show: false },
    }));
    const options: uPlot.Options = {
      ...this.size,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      scales: { x: { time: false, range: () => plots.range } },
      axes: [axis(22, 55, " s"), axis(46, 24)],
      series: [{}, ...lines],
      cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 6 } },
      hooks: { setSelect: [(plot) => this.zoomToSelection(plot)], draw: [() => this.point()] },
    };
    const plot = (this.plot = new uPlot(options, [[], ...lines.map(() => [])], this.holder));
    plot.over.append(this.playhead);
    plot.over.title = "Click to go there. Drag to zoom in, and double-click to zoom out.";
    plot.over.onclick = ({ clientX }) => {
      player.seek(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, "x"));
    };
    plot.over.ondblclick = () => plots.zoom(null);
  }

  async load() {
    const { source, description } = this.player.run;
    const names = this.description.signals;
    const turn = ++this.loads;
    const span = this.plots.isZoomed ? this.plots.range : [];
    const answers = await Promise.all(names.map((name) => source.signal(name, ...span)));
    if (turn !== this.loads || answers.includes(null)) return;
    const signals = (this.signals = answers as Signal[]);
    const largest = signals.map(({ values }) =>
      values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0),
    );
    this.largest = Math.max(...largest);
    this.shown = shownUnit(description.units[names[0]], this.largest);
    this.unit.textContent = this.shown.name;
    // A live run may grow between two answers, so their times can differ.
    const tables = signals.map(({ times, values }): uPlot.AlignedData => {
      const scaled = Array.from(values, (v) => (Number.isNaN(v) ? null : v * this.shown.factor));
      return [Array.from(times), scaled];
    });
    this.plot!.setData(uPlot.join(tables));
  }

  point() {
    const { plot, player, shown } = this;
    if (!plot) return;
    const [start, end] = this.plots.range;
    const share = (player.time - start) / (end - start);
    this.playhead.hidden = share < 0 || share > 1;
    this.playhead.style.left = `${100 * share}%`;
    const moment = player.run.momentAt(player.time);
    const unit = player.run.description.units[this.description.signals[0]];
    this.signals.forEach(({ atMoments }, n) => {
      const exact = atMoments[player.isFollowing ? Math.min(moment, atMoments.length - 1) : moment];
      const value = Math.abs(exact) < ROUND_OFF * this.largest ? 0 : exact;
      const isTiny = value !== 0 && Math.abs(value * shown.factor) < 0.01;
      const { name, factor } = isTiny ? shownUnit(unit, Math.abs(value)) : shown;
      this.readings[n].textContent = withUnit(formatNumber(value * factor), name);
    });
  }

  private zoomToSelection(plot: uPlot) {
    const { left, width } = plot.select;
    if (!width) return;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    this.plots.zoom([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
  }
}

export class Plots {
  readonly root = element("div.plots");
  private list = element("div.charts");
  private charts: Chart[] = [];
  private zoomed: [number, number] | null = null;

  /** `onTraces` is told when the paths have come. */
  constructor(
    private player: Player,
    plots: PlotDescription[],
    private onTraces: () => void,
    private onError: (error: unknown) => void,
  ) {
    const { units, paths } = player.run.description;
    this.charts = [
      ...plots
        .filter(({ signals }) => signals.every((name) => name in units))
        .map((plot) => new SignalChart(plot, this, player)),
      ...paths.map((path) => new PathChart(path, player)),
    ];
    this.list.append(...this.charts.map(({ root }) => root));
    this.root.append(this.search(), this.list);
    player.listen(() => this.charts.forEach((chart) => chart.point()));
  }

  get range(): [number, number] {
    const { run } = this.player;
    return (
      this.zoomed ?? [0, run.isLive ? Math.min(run.span, 1.2 * run.end || run.span) : run.span]
    );
  }

  get isZoomed() {
    return this.zoomed !== null;
  }

  get descriptions() {
    return this.charts.flatMap((chart) => (chart instanceof SignalChart ? chart.description : []));
  }

  async load() {
    this.root.ariaBusy = "true";
    try {
      await this.player.run.fetchTraces();
      this.onTraces();
      for (const chart of [...this.charts]) {
        // A live run asks again and again, so what is scrolled away can wait.
        const { top, bottom } = chart.root.getBoundingClientRect();
        if (!this.player.run.isLive || (top < innerHeight && bottom > 0)) await chart.load();
      }
    } catch (error) {
      this.onError(error);
    }
    this.root.ariaBusy = "false";
  }

  zoom(range: [number, number] | null) {
    this.zoomed = range;
    void this.load();
  }

  remove(chart: Chart) {
    this.charts = this.charts.filter((other) => other !== chart);
    chart.dispose();
  }

  dispose() {
    for (const chart of this.charts) chart.dispose();
  }

  private search() {
    const { units } = this.player.run.description;
    const names = element("datalist", { id: "signals" });
    for (const [name, unit] of Object.entries(units)) names.append(new Option(unit, name));
    const input = element("input", { type: "search", placeholder: "Plot any signal…" });
    input.ariaLabel = "Plot a signal";
    input.setAttribute("list", names.id);
    input.onchange = () => {
      const name = input.value.trim();
      input.setCustomValidity(!name || name in units ? "" : "Choose a signal from the list.");
      if (!input.reportValidity() || !name) return;
      const chart = new SignalChart({ title: name, signals: [name] }, this, this.player);
      this.charts.unshift(chart);
      this.list.prepend(chart.root);
      chart.load().catch(this.onError);
      input.value = "";
    };
    input.oninput = () => input.setCustomValidity("");
    return element("div.search", {}, input, names);
  }
}
