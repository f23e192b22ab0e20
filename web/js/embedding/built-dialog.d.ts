// The site build writes built-dialog.js.
export const dialogStyles: string;
