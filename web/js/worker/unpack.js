import { decoded } from "../base64.js";

/**
 * A file from the script that carries it, in which it is gzipped and written in base64.
 * @param {string} packed
 * @param {string} path
 */
export async function unpack(packed, path) {
  const headers = { "Content-Type": path.endsWith(".js") ? "text/javascript" : "application/octet-stream" };
  return new Response(new Blob([decoded(packed)]).stream().pipeThrough(new DecompressionStream("gzip")), {
    headers,
  }).blob();
}
