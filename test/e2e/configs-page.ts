import type { Locator, Page } from 'playwright-core';
import { seeNo } from './harness.ts';

export const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Content', exact: true });
export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const row = (page: Page, name: string | RegExp) => page.getByRole('treeitem', { name });

export async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Presses a button of the open dialog, and waits for the dialog to go. */
export async function confirm(page: Page, action: string) {
  const pressed = button(page.getByRole('dialog'), action);
  await pressed.click();
  await seeNo(pressed);
}

export async function publishDraft(page: Page) {
  await button(page, 'Publish…').click();
  await confirm(page, 'Publish');
}

export const shop = `# Read by the storefront at start, and again on every publish.
server:
  port: 8080
shop:
  banner: "Spring sale"
  discount: 10
  regions: [eu, us, cn]
spring:
  datasource:
    url: jdbc:mysql://\${DB_HOST:localhost}:3306/shop
`;
