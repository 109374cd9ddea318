import { describe, test } from 'vitest';
import { startRequestCounter } from './support/request-counter.ts';
import { clientFor, newConfigName, sdks, useSdks, useServer } from './support/scenario.ts';

useSdks();
const server = useServer();

describe.concurrent.each(sdks)('$name', (sdk) => {
  test('any user name and password log in', async (context) => {
    const counter = await startRequestCounter(server.address);
    context.onTestFinished(counter.close);
    const login = { username: 'someone@team', password: 'any password' };
    const client = await clientFor(context, sdk, { address: counter.address, ...login });
    const name = newConfigName();
    context.expect(await client.publish(name, 'a=1')).toBe(true);
    context.expect(await client.get(name)).toBe('a=1');

    // Most SDKs carry on after a failed login, so only a token on the wire shows that it worked. The Node.js SDK
    // never logs in: it sends the password every time.
    context.expect(counter.count(sdk.language === 'node' ? /password=/g : /accessToken/g)).toBeGreaterThan(0);
  });
});
