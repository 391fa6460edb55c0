// Particles as exact spheres: each is a square on the screen, in which a ray is cast at the sphere.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Points,
  ShaderMaterial,
} from "three";
import { expand } from "../run/packets";
import type { PointsFrame } from "../run/types";
import { COLOUR_GLSL, LIGHT_GLSL, NO_VALUE } from "./shading";
import type { Shading } from "./shading";

// Points are far cheaper than quads in software, but a driver limits their size. Few means large.
const MOST_QUADS = 2000;

const VERTEX = /* glsl */ `
${COLOUR_GLSL}
attribute vec3 start, end;
attribute float size, startValue, endValue;
uniform float blend;
uniform vec2 pixels;
flat varying vec4 sphere;
flat varying vec3 colour;
void main() {
  vec3 inWorld = mix(start, end, blend);
  vec3 centre = (viewMatrix * vec4(inWorld, 1.0)).xyz;
  float radius = size / 2.0, depth = -centre.z;
  vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  // Off the axis, perspective stretches a sphere and shifts it outwards.
  float reach = isOrthographic ? radius : radius * length(centre) / (depth * (depth - radius));
  // Smaller than a pixel, it would fall between the pixels.
  float least = 1.0 / (focal.y * pixels.y);
  radius *= max(1.0, least / reach);
  vec2 halfSide = max(reach, least) * focal + 1.0 / pixels;
  sphere = vec4(centre, radius);
  colour = colourOf(mix(startValue, endValue, blend));
  gl_Position = projectionMatrix * vec4(centre, 1.0);
  gl_Position /= gl_Position.w;
  #ifdef IS_QUAD
    gl_Position.xy += position.xy * halfSide;
  #else
    gl_PointSize = halfSide.y * pixels.y;
  #endif
  if (isCutAway(inWorld) || !(size > 0.0) || (!isOrthographic && depth <= radius)) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }
}`;

const FRAGMENT = /* glsl */ `
${LIGHT_GLSL}
uniform mat4 projectionMatrix;
uniform vec2 pixels;
flat varying vec4 sphere;
flat varying vec3 colour;
void main() {
  vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  vec2 across = (2.0 * gl_FragCoord.xy / pixels - 1.0) / focal;
  vec3 origin = isOrthographic ? vec3(across, 0.0) : vec3(0.0);
  vec3 ray = isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(vec3(across, -1.0));
  vec3 miss = (origin + ray * dot(sphere.xyz - origin, ray) - sphere.xyz) / sphere.w;
  float inside = 1.0 - dot(miss, miss);
  if (inside < 0.0) discard;
  vec3 normal = miss - ray * sqrt(inside);
  vec3 point = sphere.xyz + sphere.w * normal;
  // A little further off than it is, or its overlap with a thin shell would show on the outside.
  float z = point.z - 0.15 * sphere.w;
  vec2 projected = projectionMatrix[2].zw * z + projectionMatrix[3].zw;
  gl_FragDepth = 0.5 + 0.5 * projected.x / projected.y;
  gl_FragColor = vec4(lit(colour, point, normal, -ray, 0.16), 1.0);
}`;

const WIDTHS = { start: 3, end: 3, size: 1, startValue: 1, endValue: 1 };

export class Particles extends Group {
  private drawn?: Mesh<BufferGeometry, ShaderMaterial> | Points<BufferGeometry, ShaderMaterial>;
  private capacity = -1;
  private loaded = new Map<string, unknown>();
  private blend = { value: 0 };

  /** `dot` is the diameter of points that have no radius. */
  constructor(
    private shading: Shading,
    private colour: string,
    private dot = 0,
  ) {
    super();
  }

  show(frame: PointsFrame, next: PointsFrame | undefined, mix: number, by: string) {
    if (frame.count > this.capacity) this.allocate(frame.count);
    const after = next?.identity === frame.identity ? next : undefined;
    this.load("start", frame.position);
    this.load("size", frame.values.size, this.dot);
    this.load("startValue", valuesOf(frame, by), NO_VALUE);
    if (after) {
      this.load("end", after.position);
      this.load("endValue", valuesOf(after, by), NO_VALUE);
    }
    this.blend.value = after ? mix : 0;
    const geometry = this.drawn!.geometry;
    if (geometry instanceof InstancedBufferGeometry) geometry.instanceCount = frame.count;
    else geometry.setDrawRange(0, frame.count);
  }

  private load(name: keyof typeof WIDTHS, values?: PointsFrame["position"], otherwise = 0) {
    if (this.loaded.get(name) === (values ?? otherwise)) return;
    this.loaded.set(name, values ?? otherwise);
    const attribute = this.drawn!.geometry.getAttribute(name) as BufferAttribute;
    const array = attribute.array as Float32Array;
    if (!values) array.fill(otherwise);
    else if (values.offset.length === WIDTHS[name]) expand(values, array);
    else {
      const [offset, scale] = [values.offset[2], values.scale[2]];
      for (let i = 0; 3 * i < values.data.length; i++) {
        array[i] = offset + scale * values.data[3 * i + 2];
      }
    }
    attribute.needsUpdate = true;
  }

  private allocate(count: number) {
    this.drawn?.geometry.dispose();
    this.drawn?.material.dispose();
    this.clear();
    this.loaded.clear();
    this.capacity = this.drawn ? Math.ceil(1.3 * count) : Math.max(count, 1);
    const isQuad = count <= MOST_QUADS;
    const geometry = isQuad ? new InstancedBufferGeometry() : new BufferGeometry();
    const Attribute = isQuad ? InstancedBufferAttribute : BufferAttribute;
    for (const [name, width] of Object.entries(WIDTHS)) {
      geometry.setAttribute(name, new Attribute(new Float32Array(width * this.capacity), width));
    }
    const corners = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    const position = isQuad ? new BufferAttribute(corners, 3) : geometry.getAttribute("start");
    geometry.setAttribute("position", position);
    if (isQuad) geometry.setIndex([0, 1, 2, 0, 2, 3]);
    const palette = this.dot ? this.shading.unscaled : this.shading.palettes.points;
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      defines: { ...this.shading.defines, IS_QUAD: isQuad },
      uniforms: {
        ...this.shading.uniforms,
        ...palette.uniforms,
        plain: { value: new Color(this.colour) },
        blend: this.blend,
      },
    });
    this.drawn = isQuad ? new Mesh(geometry, material) : new Points(geometry, material);
    this.drawn.frustumCulled = false;
    this.add(this.drawn);
  }
}

/** The height is the positions' third column. */
function valuesOf(frame: PointsFrame, by: string) {
  return frame.values[by] ?? (by === "height" ? frame.position : undefined);
}
