// The other end of cosim/viewer/packing.py.
import type { Quantised } from "./types";

const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

type Bytes = (number: number) => ArrayBuffer | Promise<ArrayBuffer>;

export async function withArrays(tree: unknown, bytes: Bytes): Promise<unknown> {
  if (tree === null || typeof tree !== "object") return tree;
  if (Array.isArray(tree)) return Promise.all(tree.map((item) => withArrays(item, bytes)));
  if ("$array" in tree && "type" in tree) {
    return new ARRAYS[tree.type as keyof typeof ARRAYS](await bytes(tree.$array as number));
  }
  const entries = Object.entries(tree).map(async ([key, item]) => [
    key,
    await withArrays(item, bytes),
  ]);
  // Without a prototype, so that a part may be called "constructor".
  return Object.setPrototypeOf(Object.fromEntries(await Promise.all(entries)), null);
}

export function unpack(packet: ArrayBuffer): Promise<unknown> {
  const padded = (length: number) => Math.ceil(length / 8) * 8;
  const length = new DataView(packet).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(packet, 4, length)));
  const starts = [padded(4 + length)];
  for (const size of header.lengths) starts.push(starts[starts.length - 1] + padded(size));
  return withArrays(header.body, (n) => packet.slice(starts[n], starts[n] + header.lengths[n]));
}

export function expand(
  { data, offset, scale }: Quantised,
  into: Float32Array = new Float32Array(data.length),
): Float32Array {
  const width = offset.length;
  for (let column = 0; column < width; column++) {
    const low = offset[column];
    const step = scale[column];
    for (let i = column; i < data.length; i += width) into[i] = low + step * data[i];
  }
  return into;
}
