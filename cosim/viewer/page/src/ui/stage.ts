// The viewports, and when they are drawn: roughly while things move, then finely.
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Player } from "../run/player";
import type { Painter, Quality } from "../scene/painter";
import { columnsFor, drawPicture, sideBySide } from "../scene/picture";
import { Rig, cameraNames } from "../scene/rig";
import type { World } from "../scene/world";
import { button, choice, element } from "./dom";

const REST = 250; // ms without change, after which the picture is refined
const NO_WEBGL = "This browser has WebGL 2 turned off, so it cannot show the 3-D view.";

class Viewport {
  readonly canvas = element("canvas", { role: "img" });
  readonly root = element("div.viewport", {}, this.canvas);
  private controls?: OrbitControls;
  private projection = button("Projection", () => this.project(!this.rig.isOrthographic));

  constructor(
    readonly rig: Rig,
    world: World,
    private onChange: () => void,
    private sharesWheel: boolean,
  ) {
    const choose = (name: string) => {
      rig.choose(name, world.run);
      this.attach();
    };
    const cameras = choice("Camera", cameraNames(world.run), rig.name, choose, (name) =>
      name.replaceAll("_", " "),
    );
    const reset = button("Reset the camera", () => choose(rig.name), "reset");
    this.root.append(element("div.cameras", {}, cameras, this.projection, reset));
    // In a report the wheel scrolls the page, until the picture has been clicked.
    this.canvas.onpointerdown = () => (this.controls!.enableZoom = true);
    this.canvas.onpointerleave = () => (this.controls!.enableZoom = !sharesWheel);
    this.attach();
  }

  dispose() {
    this.controls?.dispose();
    this.root.remove();
  }

  /** The controls take the camera's "up" once, so each camera gets new ones. */
  private attach() {
    const { rig } = this;
    const [position, turn] = [rig.eye.position.clone(), rig.eye.quaternion.clone()];
    this.controls?.dispose();
    this.controls = new OrbitControls(rig.eye, this.canvas);
    this.controls.target = rig.target;
    this.controls.enableZoom = !this.sharesWheel;
    rig.eye.position.copy(position);
    rig.eye.quaternion.copy(turn);
    this.controls.addEventListener("change", () => {
      rig.isMoved = true;
      this.onChange();
    });
    this.project(rig.isOrthographic);
  }

  private project(isOrthographic: boolean) {
    this.rig.isOrthographic = isOrthographic;
    this.projection.textContent = isOrthographic ? "orthographic" : "perspective";
    this.onChange();
  }
}

export class Stage {
  readonly root = element("div.stage");
  private viewports: Viewport[] = [];
  private observer = new ResizeObserver(() => this.redraw());
  private frameRequest = 0;
  private refinement = 0;
  private isOutdated = false;

  constructor(
    private painter: Painter | null,
    private world: World,
    private player: Player,
    rigs: Rig[],
    private sharesWheel: boolean,
  ) {
    for (const rig of rigs) this.add(rig);
    this.showViewports(rigs.length);
    this.observer.observe(this.root);
    if (!painter) this.root.append(element("p.notice", {}, NO_WEBGL));
    player.listen(() => {
      if (player.instant !== world.instant) this.redraw();
      else this.tellIfBusy();
    });
  }

  get rigs() {
    return this.viewports.map(({ rig }) => rig);
  }

  showViewports(count: number) {
    const { run } = this.world;
    for (const viewport of this.viewports.splice(count)) viewport.dispose();
    while (this.viewports.length < count) {
      const named = Object.keys(run.description.view.cameras);
      const wishes = [...named, ...(named.length ? [] : ["oblique"]), "front", "top", "right"];
      const isFree = (name: string) => this.rigs.every((rig) => rig.name !== name);
      this.add(new Rig(wishes.find(isFree) ?? "oblique", run));
    }
    this.root.style.gridTemplateColumns = `repeat(${columnsFor(count)}, 1fr)`;
    this.redraw();
  }

  redraw = () => {
    this.isOutdated = true;
    this.tellIfBusy();
    clearTimeout(this.refinement);
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.draw(this.painter?.isSoftware ? "draft" : "fine");
      this.refinement = window.setTimeout(this.refine, REST);
    });
  };

  picture() {
    this.draw("finest");
    const canvases = this.viewports.map(({ canvas }) => canvas);
    const columns = columnsFor(canvases.length);
    const width = columns * (canvases[0].width + 1) - 1;
    const height = (canvases.length / columns) * (canvases[0].height + 1) - 1;
    return sideBySide(canvases, width, height);
  }

  dispose() {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.refinement);
    this.observer.disconnect();
    for (const viewport of this.viewports) viewport.dispose();
  }

  private refine = () => {
    const { player, painter } = this;
    const isMoving = player.isPlaying || (player.isFollowing && player.run.isLive);
    // In software, refining takes long enough to hold up a live run's pictures and controls.
    if (!player.isLoading && !(isMoving && painter?.isSoftware)) this.draw("finest");
    this.isOutdated = false;
    this.tellIfBusy();
  };

  private add(rig: Rig) {
    this.viewports.push(new Viewport(rig, this.world, this.redraw, this.sharesWheel));
    this.root.append(this.viewports.at(-1)!.root);
  }

  private draw(quality: Quality) {
    const { painter, world, viewports } = this;
    const { instant } = this.player;
    if (!instant || !painter) return;
    world.show(instant);
    const scale = Math.min(devicePixelRatio, 2);
    const { clientWidth, clientHeight } = viewports[0].root;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * scale));
    if (!width || !height) return;
    viewports.forEach(({ canvas }, n) => {
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      const place = { viewport: n, rigs: this.rigs, scale };
      drawPicture(canvas, painter, world, quality, place);
    });
    this.root.dataset.time = String(instant.time);
  }

  private tellIfBusy() {
    this.root.ariaBusy = String(this.isOutdated || this.player.isLoading);
  }
}
