// A viewport's camera: a standard view or one of the scenario's, perhaps carried by a body.
import { MathUtils, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import type { Run } from "../run/run";
import type { Vector } from "../run/types";
import type { World } from "./world";

/** From where each standard view looks. */
const STANDARD = new Map<string, Vector>([
  ["oblique", [0.45, -1, 0.5]],
  ["front", [0, -1, 0]],
  ["back", [0, 1, 0]],
  ["left", [-1, 0, 0]],
  ["right", [1, 0, 0]],
  ["top", [0, 0, 1]],
]);
const MARGIN = 1.12;

export function cameraNames(run: Run) {
  return [...new Set([...Object.keys(run.description.view.cameras), ...STANDARD.keys()])];
}

/** A rig for each of `names`, or else for each viewport that the scenario starts with. */
export function rigsFor(run: Run, names: string[] = []) {
  const lists = [names, run.description.view.viewports, cameraNames(run).slice(0, 1)];
  return lists.find(({ length }) => length)!.map((name) => new Rig(name, run));
}

export class Rig {
  /** In the frame of the body that carries it. The mouse moves this one. */
  readonly eye = new PerspectiveCamera();
  readonly target = new Vector3();
  name = "";
  isOrthographic = false;
  /** Whether the person has moved it. Until then a standard view keeps the whole run in sight. */
  isMoved = false;
  /** The layers that it looks through. */
  hides: string[] = [];
  private body: string | null = null;

  constructor(name: string, run: Run) {
    this.choose(name, run);
  }

  choose(name: string, run: Run) {
    const settings = run.description.view.cameras[name];
    this.name = name;
    this.isMoved = false;
    this.hides = settings?.hide ?? [];
    this.body = settings?.body ?? null;
    this.isOrthographic = settings ? settings.height !== null : name !== "oblique";
    this.eye.up.set(...(settings?.up ?? [0, 0, 1])).normalize();
    if (!settings) return this.fit(run, 1);
    this.eye.position.set(...settings.position);
    this.target.set(...settings.target);
    const distance = this.eye.position.distanceTo(this.target);
    const { height, field_of_view } = settings;
    this.eye.fov = MathUtils.radToDeg(
      height ? 2 * Math.atan(height / 2 / distance) : field_of_view,
    );
    this.aim();
  }

  /** How much the picture covers from top to bottom, at the target. */
  get height() {
    const slope = Math.tan(MathUtils.degToRad(this.eye.fov / 2));
    return 2 * slope * this.eye.position.distanceTo(this.target);
  }

  /** The camera in the world, for a picture of this aspect. */
  camera(world: World, aspect: number) {
    const { run } = world;
    if (!this.isMoved && !run.description.view.cameras[this.name]) this.fit(run, aspect);
    this.eye.updateMatrix();
    const placing = world.frameOf(this.body).multiply(this.eye.matrix);
    const away = run.box.distanceToPoint(new Vector3().setFromMatrixPosition(placing));
    const far = away + 12 * run.size;
    const near = Math.max(away / 10, Math.min(run.size, this.height * 10) / 2000);
    const half = this.height / 2;
    const camera = this.isOrthographic
      ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, -far, far)
      : new PerspectiveCamera(this.eye.fov, aspect, near, far);
    camera.applyMatrix4(placing);
    camera.updateMatrixWorld();
    return camera;
  }

  private fit({ box }: Run, aspect: number) {
    const back = new Vector3(...STANDARD.get(this.name)!).normalize();
    this.eye.fov = 28;
    box.getCenter(this.target);
    this.eye.position.copy(this.target).add(back);
    this.aim();
    const slope = Math.tan(MathUtils.degToRad(this.eye.fov / 2)) / MARGIN;
    const toEye = this.eye.quaternion.clone().invert();
    let distance = box.getSize(new Vector3()).length() / 10;
    for (let n = 0; n < 8; n++) {
      const [x, y, z] = [1, 2, 4].map((bit) => (n & bit ? box.max : box.min));
      const corner = new Vector3(x.x, y.y, z.z).sub(this.target).applyQuaternion(toEye);
      const aside = Math.max(Math.abs(corner.x) / aspect, Math.abs(corner.y));
      distance = Math.max(distance, aside / slope + (this.isOrthographic ? 0 : corner.z));
    }
    this.eye.position.copy(this.target).addScaledVector(back, distance);
    this.aim();
  }

  private aim() {
    const sight = this.target.clone().sub(this.eye.position);
    // Straight down, z gives no "up". A hair's breadth towards -y puts y at the top.
    if (sight.clone().normalize().cross(this.eye.up).length() < 1e-5) {
      this.eye.position.y -= 1e-5 * sight.length();
    }
    this.eye.lookAt(this.target);
  }
}
