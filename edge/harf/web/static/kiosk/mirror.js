// The live picture. The kiosk sends only the part that has changed, and it is drawn over the rest.

import { $ } from "../dom.js";

const HEADER_BYTES = 12;
const RGBA = { format: "RGBA" };

const canvas = $("preview");
// Desynchronised, a patch goes straight to the screen, and the page's other layers are left alone.
const context = canvas.getContext("2d", { alpha: false, desynchronized: true });
let watching = null;
let isShown = false;
let painting = Promise.resolve();
let pixels = new Uint8ClampedArray();

export function showMirror(wanted) {
  isShown = wanted;
  if (!wanted) canvas.classList.toggle("live", false);
}

/** With no `onPatch`, it stops: the kiosk encodes pictures only while someone holds this stream open. */
export function watchPatches(onPatch) {
  if (Boolean(onPatch) === (watching !== null)) return;
  watching?.abort();
  watching = onPatch ? new AbortController() : null;
  if (!onPatch) return;
  const { signal } = watching;
  const end = () => {
    if (signal.aborted) return;
    watchPatches(null); // the next state opens it again
    showMirror(false);
  };
  receive(signal, onPatch).then(end, end);
}

async function receive(signal, onPatch) {
  const response = await fetch("/api/patches", { signal, cache: "no-store" });
  if (response.ok) for await (const patch of patches(response.body.getReader())) await onPatch(patch);
}

/** One after another, since each is drawn over the last. */
export function paint(patch) {
  const next = () => draw(patch);
  return (painting = painting.then(next, next));
}

async function draw({ jpeg, left, top, width, height }) {
  const picture = await decode(jpeg);
  if (isShown) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (picture instanceof ImageData) context.putImageData(picture, left, top);
    else context.drawImage(picture, left, top);
    canvas.classList.toggle("live", true);
  }
  picture.close?.();
}

async function* patches(reader) {
  let bytes = new Uint8Array();
  for (let chunk; (chunk = (await reader.read()).value); ) {
    bytes = bytes.length ? joined(bytes, chunk) : chunk;
    while (bytes.length >= HEADER_BYTES) {
      const header = new DataView(bytes.buffer, bytes.byteOffset);
      const end = HEADER_BYTES + header.getUint32(0);
      if (bytes.length < end) break;
      const [left, top, width, height] = [4, 6, 8, 10].map((offset) => header.getUint16(offset));
      yield { jpeg: bytes.subarray(HEADER_BYTES, end), left, top, width, height };
      bytes = bytes.subarray(end);
    }
  }
}

function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/**
 * To bare pixels where it can. Chromium keeps every picture that is drawn in a cache of hundreds of MB, and
 * passes each blob through its main process. But a phone on plain HTTP has no `ImageDecoder`.
 */
async function decode(jpeg) {
  if (!window.ImageDecoder) return createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  const decoder = new ImageDecoder({ data: jpeg, type: "image/jpeg" });
  const { image } = await decoder.decode().finally(() => decoder.close());
  const { displayWidth: width, displayHeight: height } = image;
  const size = 4 * width * height;
  if (image.allocationSize(RGBA) !== size) return image; // an older browser ignores the format
  if (pixels.length < size) pixels = new Uint8ClampedArray(size);
  await image.copyTo(pixels, RGBA).finally(() => image.close());
  return new ImageData(pixels.subarray(0, size), width, height);
}
