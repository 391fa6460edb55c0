// What the person has chosen to see, and the colours for it.
import type { Run } from "../run/run";
import type { Quantity } from "../run/types";
import { roundStep } from "../units";

export const LAYERS = {
  particles: true,
  bodies: true,
  ropes: true,
  walls: true,
  paths: false,
  forces: false,
  markers: false,
  points: false,
  alerts: true,
  captions: true,
};
export type Layer = keyof typeof LAYERS;

export interface Clip {
  axis: "x" | "y" | "z";
  keepsAbove: boolean;
  position: number;
}

export interface Colouring {
  /** A quantity's name, or `PLAIN`. */
  by: string;
  /** The legend's ends, where the person has set them. */
  low?: number;
  high?: number;
}

export interface Look {
  points: Colouring;
  solids: Colouring;
  bodyOpacity: number;
  clip: Clip | null;
  layers: Record<Layer, boolean>;
}

/** A quantity as its legend shows it. */
export interface Scale extends Quantity {
  name: string;
  ramp: string[];
}

export const PLAIN = "plain";
export const LOAD = "load";
/** Two, so that a body's colour is never read on the particles' legend. */
export const RAMPS = {
  points: ["#4a78b8", "#6fb1d4", "#b9dfd8", "#f7ec9f", "#f8b055", "#e8602f", "#b0182b"],
  solids: ["#f1eee9", "#f6c7b6", "#ee8ea2", "#cf4f9e", "#8a2394", "#3d0f66"],
};
export const CATEGORIES = [
  ...["#d9a441", "#4a78b8", "#c8553d", "#4f9d69", "#8e6bb8", "#8c8c8c"],
  ...["#56b8c9", "#d977a8", "#7a5c3e", "#a8b83a", "#2f4b7c", "#f2c9a0"],
];

export function startingLook(run: Run): Look {
  const offered = Object.keys(run.latest.ofPoints);
  const wishes = [run.description.view.color ?? "", "speed", "depth", "height"];
  return {
    points: { by: wishes.find((by) => by === PLAIN || offered.includes(by)) ?? PLAIN },
    solids: { by: PLAIN },
    bodyOpacity: 1,
    clip: null,
    layers: { ...LAYERS },
  };
}

export function quantitiesOf(run: Run, of: "points" | "solids"): Map<string, Quantity> {
  const { ofPoints, ofSolids, peakForce } = run.latest;
  if (of === "points") return new Map(Object.entries(ofPoints));
  const load: Quantity = { unit: "N", low: 0, high: peakForce, most: peakForce, categories: [] };
  return new Map([...(peakForce ? [[LOAD, load] as const] : []), ...Object.entries(ofSolids)]);
}

/** Unless the person has set its ends, it covers the whole run and ends on round numbers. */
export function scaleOf(run: Run, look: Look, of: "points" | "solids"): Scale | null {
  const colouring = look[of];
  const quantity = quantitiesOf(run, of).get(colouring.by);
  if (!quantity) return null;
  const span = quantity.high - quantity.low;
  const isUniform = span <= 1e-6 * Math.abs(quantity.high);
  const step = roundStep((isUniform ? Math.abs(quantity.high) || 10 : span) / 10);
  const low = colouring.low ?? Math.floor(quantity.low / step + 1e-6) * step;
  const high = colouring.high ?? Math.ceil(quantity.high / step - 1e-6) * step;
  return {
    ...quantity,
    name: colouring.by,
    ramp: RAMPS[of],
    low,
    high: high > low ? high : low + step,
  };
}
