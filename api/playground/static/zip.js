// Reads and writes zip archives without compression, following PKWARE's APPNOTE.TXT. That is sufficient for the
// server's responses and for uploading a directory.

const LOCAL_HEADER_SIGNATURE = 0x04034b50;
const CENTRAL_HEADER_SIGNATURE = 0x02014b50;
const END_RECORD_SIGNATURE = 0x06054b50;

// Sizes in bytes, without the variable-length fields.
const LOCAL_HEADER_SIZE = 30;
const CENTRAL_HEADER_SIZE = 46;
const END_RECORD_SIZE = 22;
const MAX_COMMENT_SIZE = 0xffff;

const ZIP_VERSION = 20;
const FLAG_UTF8 = 1 << 11;
const METHOD_STORED = 0;
const DOS_MIDNIGHT = 0;
const DOS_EPOCH_DATE = 33; // 1980-01-01

/**
 * @typedef {object} ZipEntry
 * @property {string} name
 * @property {() => Promise<Blob>} readRaw Returns the entry's bytes without decompressing them.
 */

/** @param {Blob} blob */
async function readDataView(blob) {
  return new DataView(await blob.arrayBuffer());
}

/**
 * Returns the offset of the central directory, or undefined if the blob is not a zip archive.
 * @param {Blob} archive
 */
async function findCentralDirectory(archive) {
  const tail = await readDataView(archive.slice(-(END_RECORD_SIZE + MAX_COMMENT_SIZE)));
  for (let offset = tail.byteLength - END_RECORD_SIZE; offset >= 0; offset--) {
    if (tail.getUint32(offset, true) === END_RECORD_SIGNATURE) return tail.getUint32(offset + 16, true);
  }
  return undefined;
}

/**
 * @param {Blob} archive
 * @param {number} headerOffset The offset of the entry's local header.
 * @param {number} size
 */
async function readEntryData(archive, headerOffset, size) {
  const header = await readDataView(archive.slice(headerOffset, headerOffset + LOCAL_HEADER_SIZE));
  const nameLength = header.getUint16(26, true);
  const extraLength = header.getUint16(28, true);
  const dataOffset = headerOffset + LOCAL_HEADER_SIZE + nameLength + extraLength;
  return archive.slice(dataOffset, dataOffset + size);
}

/**
 * Lists the entries of a zip archive. The list is empty if the blob is not a zip archive.
 * @param {Blob} archive
 * @returns {Promise<ZipEntry[]>}
 */
export async function listZipEntries(archive) {
  const directoryOffset = await findCentralDirectory(archive);
  if (directoryOffset === undefined) return [];
  const directory = await readDataView(archive.slice(directoryOffset));

  const entries = [];
  let offset = 0;
  while (offset + CENTRAL_HEADER_SIZE <= directory.byteLength) {
    if (directory.getUint32(offset, true) !== CENTRAL_HEADER_SIGNATURE) break;

    const compressedSize = directory.getUint32(offset + 20, true);
    const nameLength = directory.getUint16(offset + 28, true);
    const extraLength = directory.getUint16(offset + 30, true);
    const commentLength = directory.getUint16(offset + 32, true);
    const headerOffset = directory.getUint32(offset + 42, true);
    const nameOffset = offset + CENTRAL_HEADER_SIZE;

    entries.push({
      name: new TextDecoder().decode(directory.buffer.slice(nameOffset, nameOffset + nameLength)),
      readRaw: () => readEntryData(archive, headerOffset, compressedSize),
    });
    offset = nameOffset + nameLength + extraLength + commentLength;
  }
  return entries;
}

const CRC32_POLYNOMIAL = 0xedb88320;
const CRC32_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC32_POLYNOMIAL : 0);
  return crc;
});

/** @param {Blob} blob */
async function computeCrc32(blob) {
  const reader = blob.stream().getReader();
  let crc = -1;
  while (true) {
    const { value: chunk } = await reader.read();
    if (!chunk) return ~crc;
    for (let i = 0; i < chunk.length; i++) crc = CRC32_TABLE[(crc ^ chunk[i]) & 0xff] ^ (crc >>> 8);
  }
}

/**
 * Splits a 32-bit field into its low and high 16-bit words.
 * @param {number} value
 */
function splitUint32(value) {
  return [value & 0xffff, value >>> 16];
}

/**
 * Returns the 16-bit words that the local and the central header of a file have in common.
 * @param {File} file
 * @param {number} nameLength
 */
async function encodeCommonFields(file, nameLength) {
  return [
    ZIP_VERSION,
    FLAG_UTF8,
    METHOD_STORED,
    DOS_MIDNIGHT,
    DOS_EPOCH_DATE,
    ...splitUint32(await computeCrc32(file)),
    ...splitUint32(file.size), // compressed size
    ...splitUint32(file.size), // uncompressed size
    nameLength,
    0, // extra field length
  ];
}

/** @param {File[]} files Each file's name is its path in the archive. */
export async function createZip(files) {
  /** @type {BlobPart[]} */
  const entryParts = [];
  /** @type {BlobPart[]} */
  const directoryParts = [];
  let offset = 0;

  for (const file of files) {
    const name = new TextEncoder().encode(file.name);
    const commonFields = await encodeCommonFields(file, name.length);
    const localHeader = Uint16Array.of(...splitUint32(LOCAL_HEADER_SIGNATURE), ...commonFields);
    const centralHeader = Uint16Array.of(
      ...splitUint32(CENTRAL_HEADER_SIGNATURE),
      ZIP_VERSION,
      ...commonFields,
      ...[0, 0, 0, 0, 0], // comment length, disk number, internal and external attributes
      ...splitUint32(offset),
    );
    entryParts.push(localHeader, name, file);
    directoryParts.push(centralHeader, name);
    offset += LOCAL_HEADER_SIZE + name.length + file.size;
  }

  const directory = new Blob(directoryParts);
  const endRecord = Uint16Array.of(
    ...splitUint32(END_RECORD_SIGNATURE),
    ...[0, 0], // disk numbers
    files.length, // entries on this disk
    files.length, // entries in total
    ...splitUint32(directory.size),
    ...splitUint32(offset),
    0, // comment length
  );
  return new Blob([...entryParts, directory, endRecord]);
}
