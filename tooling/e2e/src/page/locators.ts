import type { Locator, Page } from 'playwright-core';

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });
export const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
export const details = (page: Page): Locator => page.getByRole('complementary', { name: 'Details' });

/** A node as the map draws it. */
export const card = (page: Page, name: string | RegExp): Locator => region(page, 'Graph').getByRole('link', { name });

export async function send(page: Page, text: string): Promise<void> {
  await page.getByLabel('Message').fill(text);
  await page.locator('.composer [type=submit]:enabled:not([aria-busy=true])').waitFor();
  await page.getByLabel('Message').press('Enter');
}
