// The parts that are packed into the page, each one compressed and written in base64.

/** @param {string} base64 */
export async function bytesOf(base64) {
  return (await fetch(`data:application/octet-stream;base64,${base64}`)).blob();
}

/** @param {string} name */
export async function unpacked(name) {
  const packed = await bytesOf(document.querySelector(`[data-part="${name}"]`)?.textContent ?? "");
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @type {Settings} */
export const settings = await (await unpacked("settings")).json();
