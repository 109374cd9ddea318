/** What the desktop window's preload adds. It is undefined in a browser. */
export const desktop = window.confdeskDesktop;
