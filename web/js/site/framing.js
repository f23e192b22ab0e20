/** Fits a page to the iframe that it is in. */
export function fitFrame() {
  const page = document.documentElement;
  const theme = `${location.search}${location.hash}`.match(/\btheme=(light|dark)\b/)?.[1];
  page.classList.add("framed");
  if (theme) page.style.colorScheme = theme;
  // WordPress keeps a frame hidden until it has been told its height, with the secret that it added to the address.
  const secret = location.hash.match(/secret=(\w+)/)?.[1];
  if (!secret) return;
  const tell = () => parent.postMessage({ message: "height", value: Math.ceil(page.offsetHeight), secret }, "*");
  new ResizeObserver(tell).observe(page);
}
