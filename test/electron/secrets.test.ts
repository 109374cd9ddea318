import { expect, test } from 'vitest';
import { systemSecrets } from '../../electron/secrets.ts';
import { launchDesktop } from './support.ts';

const keyStore = (backend: string, mark: string): any => ({
  getSelectedStorageBackend: () => backend,
  encryptStringAsync: async (text: string) => Buffer.from(mark + text),
  decryptStringAsync: async (data: Buffer) => ({ result: data.subarray(3).toString() }),
});

test.each([
  ['linux', 'kwallet6', 'v11'],
  ['darwin', 'unknown', 'v10'],
  ['win32', 'unknown', 'v10'],
] as const)('%s encrypts through its key store', async (platform, backend, mark) => {
  const secrets = systemSecrets(keyStore(backend, mark), platform)!;
  expect(await secrets.decrypt(await secrets.encrypt('密码'))).toBe('密码');
});

test('a Linux keyring that fell back to the built-in key is refused', async () => {
  await expect(systemSecrets(keyStore('gnome_libsecret', 'v10'), 'linux')!.encrypt('a')).rejects.toThrow('keyring');
});

test.each([
  ['gnome_libsecret', true],
  ['basic_text', false],
])('with the %s backend, the server is offered encryption: %s', async (backend, offered) => {
  const { start } = await launchDesktop({
    prepare: ({ safeStorage }) => (safeStorage.getSelectedStorageBackend = () => backend),
  });
  expect(start.mock.lastCall![0]!.secrets !== undefined).toBe(offered);
});
