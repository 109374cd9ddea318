import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { expect, see } from './harness.ts';

export const names = ['Harbor', 'Market', 'Airport'];
export const card = (page: Page, name: string) => page.getByRole('article', { name });
export const delay = /\d (ms|s)$/;

export async function cardsShow(page: Page, ...texts: (string | RegExp)[]) {
  for (const [index, name] of names.entries()) await see(card(page, name).getByText(texts[index] ?? texts[0]));
}

export async function step(page: Page, caption: string) {
  await page.locator('.next[aria-disabled=false]').waitFor();
  await page.keyboard.press('ArrowRight');
  await see(page.getByRole('heading', { name: caption }));
}

export async function playWholeDemo(page: Page, look: (name: string) => Promise<unknown>) {
  await page.getByRole('button', { name: 'Start demo' }).click();
  await cardsShow(page, 'Fresh coffee, all day');

  await step(page, 'One publish changes every shop');
  await cardsShow(page, '$2.40');
  await cardsShow(page, delay);
  await look('discount');

  await step(page, 'The notice carries no content');
  await see(page.getByText('Replay of the recorded trace'));
  await look('replay');

  await step(page, 'A gray release reaches one shop');
  await cardsShow(page, 'Happy hour is on!', 'Try our new look', 'Happy hour is on!');
  await see(card(page, 'Market').getByText('Gray release'));
  await step(page, 'Promoted to everyone');
  await cardsShow(page, 'Try our new look');

  await step(page, 'One zero too many');
  await cardsShow(page, '$0.00');
  await step(page, 'A rollback is just another push');
  await cardsShow(page, '$2.40');

  await step(page, 'No server, and still open');
  await cardsShow(page, 'Running from memory', 'Running from memory', 'Booted from its snapshot');
  await cardsShow(page, 'Try our new look');
  await look('outage');

  await step(page, 'A failover file overrides the server');
  await cardsShow(page, 'Up to date', 'Up to date', 'Held by a failover file');
  await step(page, 'Why did one shop not change?');
  await cardsShow(page, 'Weekend special', 'Weekend special', 'Set by a local file');
  const path = await page.getByText(/config-data-tenant.*shop\.yaml$/).getAttribute('title');
  expect(await readFile(path!, 'utf8')).toContain('Set by a local file');
  await look('stuck');
  await step(page, 'Without the file, it catches up');
  await cardsShow(page, 'Weekend special');

  await step(page, 'Your turn');
  await see(page.getByText('Your app here'));
  await look('join');
  await page.getByRole('button', { name: 'Reset' }).click();
  await see(page.getByRole('button', { name: 'Start demo' }));
}
