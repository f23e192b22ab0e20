/**
 * A file from the script that carries it, in which it is gzipped and written in base64.
 * @param {string} packed
 * @param {string} path
 */
export async function unpack(packed, path) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const headers = { "Content-Type": path.endsWith(".js") ? "text/javascript" : "application/octet-stream" };
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")), { headers }).blob();
}
