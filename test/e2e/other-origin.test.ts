import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { listen } from '../../server/net/listen.ts';
import { expect, openConsole, test } from './harness.ts';

async function serveOtherSite() {
  const site = createServer((_request, response) =>
    response.setHeader('Content-Type', 'text/html').end('<body></body>'),
  );
  const { port, close } = await listen(site, '127.0.0.1', 0);
  onTestFinished(close);
  return port;
}

// Another port is the same site to a browser, and another name is not. They send different headers.
test.for(['127.0.0.1', 'localhost'])(
  'a page on %s can neither read nor change anything, though the browser is signed in',
  async (host) => {
    const { page, server, publish, contentOf } = await openConsole();
    await publish('secret.js', 'window.leaked = true');
    const visitor = await page
      .context()
      .browser()!
      .newContext({ storageState: await page.context().storageState() });
    onTestFinished(() => visitor.close());
    const other = await visitor.newPage();
    await other.goto(`http://${host}:${await serveOtherSite()}/`);

    const nacos = `http://${server.address}/nacos`;
    const key = 'dataId=secret.js&group=DEFAULT_GROUP&groupName=DEFAULT_GROUP';
    const input = JSON.stringify({
      namespace: 'public',
      group: 'DEFAULT_GROUP',
      dataId: 'secret.js',
      content: 'changed',
    });
    const reads = [
      `${nacos}/v1/cs/configs?${key}`,
      `${server.consoleUrl}/api/trpc/configs.get?input=${encodeURIComponent(input)}`,
    ];
    const writes = [
      `${nacos}/v1/cs/configs?${key}&content=changed`,
      `${nacos}/v2/cs/config?${key}&content=changed`,
      `${nacos}/v3/admin/cs/config?${key}&content=changed`,
      `${server.consoleUrl}/api/trpc/configs.publish`,
      `${server.consoleUrl}/api/trpc/system.stop`,
      `http://127.0.0.1:${server.grpcPort}/Request/request`,
    ];

    const outcome = await other.evaluate(
      async ({ reads, writes, input, consoleUrl }) => {
        const add = (tag: string, properties: object): any =>
          document.body.appendChild(Object.assign(document.createElement(tag), properties));
        const settled = (element: HTMLElement) =>
          new Promise((resolve) => (element.onload = element.onerror = resolve));
        const read: string[] = [];
        for (const [index, url] of [...reads, ...writes].entries()) {
          await settled(add('img', { src: url }));
          await settled(add('script', { src: url }));
          await fetch(url, { method: 'POST', mode: 'no-cors', body: input }).catch(() => {});
          for (const method of ['GET', 'DELETE'])
            await fetch(url, { method }).then(
              () => read.push(url),
              () => {},
            );
          const frame = add('iframe', { name: 'frame' + index });
          add('form', { action: url, method: 'POST', target: frame.name }).submit();
          await settled(frame);
        }
        const socket = new WebSocket(consoleUrl.replace('http', 'ws') + '/api/events');
        const events = await new Promise((resolve) => (socket.onopen = socket.onerror = ({ type }) => resolve(type)));
        await settled(add('iframe', { src: consoleUrl }));
        return { read, events, leaked: 'leaked' in window };
      },
      { reads, writes, input, consoleUrl: server.consoleUrl },
    );

    expect(outcome).toEqual({ read: [], events: 'error', leaked: false });
    expect(await other.frames().at(-1)!.locator('#app').count()).toBe(0);
    expect(contentOf('secret.js')).toBe('window.leaked = true');
    expect(server.core.trace.totals.read).toBe(0);

    // The same requests from a program do change it, so the refusals above were the guards' doing.
    for (const url of writes.slice(0, 3)) {
      await publish('secret.js', 'before');
      await fetch(url, { method: 'POST' });
      expect(contentOf('secret.js'), url).toBe('changed');
    }
  },
);
