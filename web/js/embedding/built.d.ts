// The site build writes built.js.
export const lessonStyles: string;
