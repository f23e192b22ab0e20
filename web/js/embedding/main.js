// What `eyeline.js` gives to someone else's page.

import "../widget/element.js";
import "./lesson-element.js";
import { fillFrame } from "./frame-page.js";

const holder = document.querySelector(".framed [data-embed]");
if (holder instanceof HTMLElement) fillFrame(holder);
