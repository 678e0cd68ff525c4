// Reads exact samples from the server's PNG files, following the W3C PNG specification. A canvas cannot do that: it
// has 8 bits per channel, and some browsers add noise to it.

const SIGNATURE_SIZE = 8;

/** The size of a chunk's length, type and CRC. */
const CHUNK_OVERHEAD = 12;

/** @type {Record<number, number>} By color type: gray, RGB and RGBA. */
const CHANNEL_COUNTS = { 0: 1, 2: 3, 6: 4 };

/**
 * Returns the value that a filter predicts from the neighboring bytes.
 * @param {number} filterType
 * @param {number} left
 * @param {number} up
 * @param {number} upLeft
 */
function predictByte(filterType, left, up, upLeft) {
  if (filterType === 0) return 0;
  if (filterType === 1) return left;
  if (filterType === 2) return up;
  if (filterType === 3) return (left + up) >> 1;

  const leftError = Math.abs(up - upLeft);
  const upError = Math.abs(left - upLeft);
  const upLeftError = Math.abs(left + up - 2 * upLeft);
  if (leftError <= upError && leftError <= upLeftError) return left;
  return upError <= upLeftError ? up : upLeft;
}

/** @param {ArrayBuffer} file */
async function inflateImageData(file) {
  const view = new DataView(file);
  const chunks = [];
  for (let offset = SIGNATURE_SIZE; offset < file.byteLength; offset += CHUNK_OVERHEAD + view.getUint32(offset)) {
    const type = new TextDecoder().decode(new Uint8Array(file, offset + 4, 4));
    if (type === "IDAT") chunks.push(new Uint8Array(file, offset + 8, view.getUint32(offset)));
  }
  const stream = new Blob(chunks).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Returns the bytes of one pixel of a non-interlaced PNG with 8 or 16 bits per channel.
 * @param {Blob} blob
 * @param {number} x
 * @param {number} y
 */
export async function readPngPixel(blob, x, y) {
  const file = await blob.arrayBuffer();
  const header = new DataView(file, SIGNATURE_SIZE + 8);
  const pixelSize = (CHANNEL_COUNTS[header.getUint8(9)] * header.getUint8(8)) / 8;
  const stride = 1 + header.getUint32(0) * pixelSize;
  const data = await inflateImageData(file);

  // A pixel depends only on those above it and to its left. Each row starts with one pixel of zeros.
  let previousRow = new Uint8Array((x + 2) * pixelSize);
  for (let rowIndex = 0; rowIndex <= y; rowIndex++) {
    const filtered = data.subarray(rowIndex * stride);
    const row = new Uint8Array(previousRow.length);
    for (let i = pixelSize; i < row.length; i++) {
      const prediction = predictByte(filtered[0], row[i - pixelSize], previousRow[i], previousRow[i - pixelSize]);
      row[i] = filtered[1 + i - pixelSize] + prediction;
    }
    previousRow = row;
  }
  return previousRow.slice(-pixelSize);
}
