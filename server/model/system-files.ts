/** Litter that an operating system, an editor or version control leaves among a user's files. */

const wholeNames = /^(\.DS_Store|Thumbs\.db|desktop\.ini|\.editorconfig|\.keep|\.git\w*|\.meta(data)?\.yml|4913)$/i;
const beginnings = /^(\._|\.#|#|~)/;
const endings = /(~|\.sw[m-px]|\.crswap|\.orig|\.tmp|___jb_[a-z]{3}___)$/i;

export function isSystemFolder(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX' || name === 'node_modules';
}

export function isSystemFile(name: string): boolean {
  return wholeNames.test(name) || beginnings.test(name) || endings.test(name);
}
