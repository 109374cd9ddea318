/** The build writes this into index.html, and each response replaces it. */
export const NONCE_PLACEHOLDER = 'confdesk-style-nonce';

/** No inline or evaluated script. The nonce admits only the style sheet that CodeMirror makes as it runs. */
export function contentSecurityPolicy(styleNonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${styleNonce}'`,
    // Chromium writes style attributes of its own when typing replaces highlighted text in an editor.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
