// The standard library and the wheels. Most are gzipped whole, by site/python_files.py.

const SQUEEZED = ".gzip";

/**
 * School filters block these, and some hosts will not serve them, so their packed copies stand by.
 * @param {string} path
 */
export function isArchive(path) {
  return path.endsWith(".whl") || path.endsWith(SQUEEZED);
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export async function opened(name, file) {
  const isSqueezed = name.endsWith(SQUEEZED);
  const whole = new Response(isSqueezed ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file);
  return {
    name: isSqueezed ? name.slice(0, -SQUEEZED.length) : name,
    content: new Uint8Array(await whole.arrayBuffer()),
  };
}
