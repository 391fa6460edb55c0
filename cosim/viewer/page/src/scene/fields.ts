// Ropes and hoses, and surfaces on a grid.
import {
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { ShaderMaterial } from "three";
import { expand } from "../run/packets";
import type { PointsFrame, Quantised } from "../run/types";
import { NO_VALUE } from "./shading";
import type { Shading } from "./shading";

const ALONG = new Vector3(0, 1, 0);

export class Rope extends Group {
  private material: ShaderMaterial;
  private pieces?: InstancedMesh;
  private knots?: InstancedMesh;

  constructor(
    shading: Shading,
    colour: string,
    private diameter: number,
  ) {
    super();
    this.material = shading.material(shading.unscaled, colour, { gloss: 0.25 });
  }

  show(frame: PointsFrame, next: PointsFrame | undefined, mix: number) {
    const path = blended(frame.position, next?.position, mix);
    if (!this.pieces || !this.knots || this.knots.instanceMatrix.count < frame.count) {
      for (const mesh of [this.pieces, this.knots]) mesh?.geometry.dispose();
      const room = 2 * frame.count + 1;
      const piece = new CylinderGeometry(0.5, 0.5, 1, 12, 1, true);
      this.pieces = new InstancedMesh(piece, this.material, room);
      this.knots = new InstancedMesh(new SphereGeometry(0.5, 12, 6), this.material, room);
      this.pieces.frustumCulled = this.knots.frustumCulled = false;
      this.clear().add(this.pieces, this.knots);
    }
    const size = this.diameter;
    for (let n = 0; n < frame.count; n++) {
      const point = new Vector3().fromArray(path, 3 * n);
      this.knots.setMatrixAt(n, new Matrix4().makeScale(size, size, size).setPosition(point));
      if (!n) continue;
      const back = new Vector3().fromArray(path, 3 * n - 3).sub(point);
      const turn = new Quaternion().setFromUnitVectors(ALONG, back.clone().normalize());
      const scale = new Vector3(size, back.length(), size);
      const middle = point.addScaledVector(back, 0.5);
      this.pieces.setMatrixAt(n - 1, new Matrix4().compose(middle, turn.normalize(), scale));
    }
    this.knots.count = frame.count;
    this.pieces.count = Math.max(0, frame.count - 1);
    this.knots.instanceMatrix.needsUpdate = this.pieces.instanceMatrix.needsUpdate = true;
  }
}

export class Grid extends Mesh<BufferGeometry, ShaderMaterial> {
  private layout = "";

  constructor(shading: Shading, colour: string) {
    super(new BufferGeometry(), shading.material(shading.ofPoints, colour, { gloss: 0.03 }));
    this.frustumCulled = false;
  }

  show(frame: PointsFrame, next: PointsFrame | undefined, mix: number, by: string) {
    if (this.layout !== `${frame.count} ${frame.columns}`) this.lay(frame);
    const { position, value } = this.geometry.attributes as Record<string, BufferAttribute>;
    position.array.set(blended(frame.position, next?.position, mix));
    const values = frame.values[by];
    if (values) value.array.set(blended(values, next?.values[by], mix));
    else if (by !== "height") value.array.fill(NO_VALUE);
    else for (let n = 0; n < frame.count; n++) value.setX(n, position.getZ(n));
    position.needsUpdate = value.needsUpdate = true;
    this.geometry.computeVertexNormals();
  }

  private lay({ count, columns }: PointsFrame) {
    this.layout = `${count} ${columns}`;
    const corners = [];
    for (let n = 0; n + columns + 1 < count; n++) {
      const above = n + columns;
      if ((n + 1) % columns) corners.push(n, n + 1, above + 1, n, above + 1, above);
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setIndex(corners);
    this.geometry.setAttribute("position", new BufferAttribute(new Float32Array(3 * count), 3));
    this.geometry.setAttribute("value", new BufferAttribute(new Float32Array(count), 1));
  }
}

function blended(first: Quantised, second: Quantised | undefined, mix: number) {
  const values = expand(first);
  if (second?.data.length !== values.length) return values;
  const after = expand(second);
  return values.map((value, i) => value + mix * (after[i] - value));
}
