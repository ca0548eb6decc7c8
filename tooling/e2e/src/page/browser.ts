import { requires } from '@epiphany/test-kit';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumPath, launchBrowser, narrowWindow } from './launch.js';

/** Generous, for a loaded machine. A test that passes never waits this long. */
export const patience = { timeout: 30_000 };

export const hasChromium = (): boolean => requires('Chromium', chromiumPath !== undefined, "the page's browser tests");

/** From here on, what the browser reports does not fail the test. */
export function expectErrors(page: Page): void {
  for (const event of ['console', 'pageerror']) page.removeAllListeners(event);
}

type Open = (url: URL, path?: string, prepare?: (page: Page) => Promise<unknown>) => Promise<Page>;

/**
 * One browser for a suite, and the function that opens a page in it, at the narrowest width that is supported.
 * Any console error, breach of the content security policy or request to another origin fails the test.
 */
export function useBrowser(): Open {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  return async (url, path = '/', prepare) => {
    const page = await browser.newPage(narrowWindow);
    page.setDefaultTimeout(patience.timeout);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => new URL(request.url()).origin !== url.origin && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await prepare?.(page);
    const address = new URL(path, url);
    address.searchParams.set('token', url.searchParams.get('token') ?? '');
    await page.goto(address.href);
    return page;
  };
}
