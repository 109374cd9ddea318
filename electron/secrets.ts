import type { SafeStorage } from 'electron';
import type { Secrets } from '../server/options.ts';

/** Chromium's mark on Linux for data under its built-in key, which is the same on every machine. */
const builtInKeyMark = 'v10';

/**
 * Encryption by the operating system, or nothing where there is only a pretence of it. The key store is not
 * asked until a secret is used, since it may prompt for a password.
 */
export function systemSecrets(safeStorage: SafeStorage, platform: NodeJS.Platform): Secrets | undefined {
  const linux = platform === 'linux';
  if (linux && ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())) return undefined;
  return {
    async encrypt(text) {
      const data = await safeStorage.encryptStringAsync(text);
      // A desktop can name a keyring that then fails to answer, and Chromium falls back without a word.
      if (linux && data.toString('latin1').startsWith(builtInKeyMark)) {
        throw new Error('The system keyring is not available. Unlock it and start Confdesk again.');
      }
      return data;
    },
    decrypt: async (data) => (await safeStorage.decryptStringAsync(data)).result,
  };
}
