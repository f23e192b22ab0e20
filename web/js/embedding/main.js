import "../widget/element.js";
