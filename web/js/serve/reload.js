// `eyeline serve` adds this to each page that a browser opens. No built site has it.
// It polls, because a stream for each tab would soon use up the six connections that a browser allows to one server.

/** @typedef {{ place: string, message: string, line: number | null, lines: [number, string][] }} Fault */

const PAUSE = 200;
const PAUSE_WHEN_STOPPED = 2000;
let version = document.querySelector("script[data-version]")?.getAttribute("data-version") ?? "";

// Outside the body, which the site replaces when a link is followed.
const shelter = document.documentElement.appendChild(document.createElement("eyeline-serve"));
const shadow = shelter.attachShadow({ mode: "open" });
const panel = made("div", "fault");
panel.role = "alert";
panel.hidden = true;
shadow.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/_serve/serve.css" }), panel);
let shown = "null";

/**
 * @param {string} name
 * @param {string} className
 * @param {(string | Node)[]} children
 */
function made(name, className, ...children) {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...children);
  return element;
}

/** @param {Fault | null} fault */
function show(fault) {
  if (shown === JSON.stringify(fault)) return;
  shown = JSON.stringify(fault);
  panel.hidden = !fault;
  if (!fault) return panel.replaceChildren();
  const lines = fault.lines.map(([number, text]) =>
    made(number === fault.line ? "mark" : "span", "line", made("span", "number", `${number}`), made("span", "", text)),
  );
  panel.replaceChildren(
    made("p", "place", fault.place || "The site cannot be built"),
    made("p", "", fault.message),
    lines.length ? made("pre", "", ...lines) : "",
    made("p", "advice", "Mend it and save, and this page will follow."),
  );
}

async function listen() {
  try {
    const query = new URLSearchParams({ version, page: location.pathname });
    const news = await (await fetch(`/_serve/news.json?${query}`, { cache: "no-store" })).json();
    // The address holds the step, or the sandbox's map.
    if (news.isStale) return location.reload();
    version = news.version;
    show(news.fault);
    setTimeout(listen, PAUSE);
  } catch {
    setTimeout(listen, PAUSE_WHEN_STOPPED);
  }
}

// A sandboxed frame may not ask, so it would only fill the console with refusals.
if (origin !== "null") listen();
