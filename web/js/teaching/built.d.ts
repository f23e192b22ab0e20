// The site build writes built.js.
export const slideStyles: string;
export const slideWidgetStyles: string;
export const notesStyles: string;
