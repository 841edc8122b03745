const HEADER_END = 33;
const INCHES_PER_METRE = 1 / 0.0254;

/** Adds a pHYs chunk, from which a slide or a page knows how large to show the picture. */
export function withResolution(png: Blob, dpi: number): Blob {
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode('pHYs'), 4);
  for (const at of [8, 12]) view.setUint32(at, Math.round(dpi * INCHES_PER_METRE));
  view.setUint8(16, 1);
  view.setUint32(17, crc32(chunk.subarray(4, 17)));
  return new Blob([png.slice(0, HEADER_END), chunk, png.slice(HEADER_END)], { type: png.type });
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
