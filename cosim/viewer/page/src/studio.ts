// The page as `cosim export` drives it: no controls, only pictures on request.
import { Run } from "./run/run";
import type { Source } from "./run/types";
import { PLAIN, quantitiesOf, startingLook } from "./scene/look";
import type { Clip, Layer } from "./scene/look";
import { Painter } from "./scene/painter";
import { columnsFor, drawPicture, sideBySide } from "./scene/picture";
import { Rig, cameraNames } from "./scene/rig";
import { World } from "./scene/world";

/** The options of `cosim export`. */
interface Shot {
  cameras: string[];
  color: string | null;
  surface: string | null;
  show: string[];
  hide: string[];
  clip: Clip | null;
  size: [number, number];
  isFilm: boolean;
}

export class Studio {
  private painter = new Painter();
  private world!: World;
  private shot!: Shot;
  private rigs: Rig[] = [];

  constructor(private source: Source) {}

  /** Returns what is wrong with the shot, if anything is. */
  async setUp(shot: Shot): Promise<string | undefined> {
    const progress = (await this.source.progress(0, 0))!;
    const run = new Run(this.source, progress.description!, progress);
    const look = startingLook(run);
    const colours = (of: "points" | "solids") => [...quantitiesOf(run, of).keys(), PLAIN];
    const choices: [string, (string | null)[], string[]][] = [
      ["camera", shot.cameras, cameraNames(run)],
      ["color", [shot.color], colours("points")],
      ["surface", [shot.surface], colours("solids")],
      ["show", shot.show, Object.keys(look.layers)],
      ["hide", shot.hide, Object.keys(look.layers)],
    ];
    for (const [flag, given, known] of choices) {
      const unknown = given.find((name) => name !== null && !known.includes(name));
      if (unknown !== undefined) {
        return `--${flag} ${unknown}: this run has no such choice. Choose from: ${known.join(", ")}.`;
      }
    }
    if (shot.cameras.length > 4) return "give --camera at most four times.";
    look.points.by = shot.color ?? look.points.by;
    look.solids.by = shot.surface ?? look.solids.by;
    look.clip = shot.clip;
    for (const layer of shot.show) look.layers[layer as Layer] = true;
    for (const layer of shot.hide) look.layers[layer as Layer] = false;
    if (look.layers.paths) await run.fetchTraces();
    for (const name of shot.cameras.length ? shot.cameras : cameraNames(run).slice(0, 1)) {
      this.rigs.push(new Rig());
      this.rigs.at(-1)!.choose(name, run);
    }
    this.world = new World(run, look);
    this.shot = shot;
  }

  async shoot(time: number) {
    const { painter, world, rigs } = this;
    const [width, height] = this.shot.size;
    const columns = columnsFor(rigs.length);
    world.show(await world.run.instantAt(time));
    const canvases = rigs.map((rig, n) => {
      const canvas = document.createElement("canvas");
      canvas.width = Math.ceil((width + 1) / columns) - 1;
      canvas.height = Math.ceil(((height + 1) * columns) / rigs.length) - 1;
      const scale = Math.max(0.8, Math.min(width / 900, height / 600));
      const place = { viewport: n, viewports: rigs.length, scale };
      drawPicture(canvas, painter, world, rig, this.shot.isFilm ? "fine" : "finest", place);
      return canvas;
    });
    return sideBySide(canvases, width, height);
  }
}
