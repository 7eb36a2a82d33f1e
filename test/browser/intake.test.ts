import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { NOW } from '../../sample-bundles/kubernetes-objects';
import { tarGz } from '../../sample-bundles/tar';
import { logText, tar } from '../support/packing';
import { asPayloads, drop, FILE_URL, useApp } from './harness';
import { drag, evictionLog, logLine, onDisk, pasteWithKeys, sampleFile, unpacked } from './inputs';

const app = useApp();
const archive = sampleFile('openshift-drain');
const statusOf = (page) => page.getAttribute('[data-testid=verdict]', 'data-status');
const filesRead = async (page) => Number(/Read (\d+) file/.exec(await page.textContent('main'))?.[1]);

async function workerNamed(page, wanted) {
  const names = () => Promise.all(page.workers().map((worker) => worker.evaluate('name').catch(() => '')));
  await expect.poll(names).toContain(wanted);
  return page.workers()[(await names()).indexOf(wanted)];
}

const inAnalysis = async (page, work) => (await workerNamed(page, 'analysis')).evaluate(work);

/** Makes the next read of a file never end, so that a test can act in the middle of an analysis. */
async function stallReading(page) {
  await inAnalysis(page, () => void (Blob.prototype.arrayBuffer = () => new Promise(() => {})));
  await page.setInputFiles('input[type=file][multiple]', await asPayloads([archive]));
  await page.getByTestId('reading').waitFor();
}

describe('ways in', () => {
  test.each(['a host', 'file://'])('a dropped folder, from %s', async (from) => {
    const files = { ...(await unpacked(archive)), 'logs/09:41.log': logLine('hello') };
    const page = await app.open(from === 'file://' ? { url: FILE_URL } : {});
    await drag(page, [onDisk(files)]);
    expect(await statusOf(page)).toBe('stuck');
    expect(await filesRead(page)).toBe(Object.keys(files).length);
  });

  test('a dropped file of no known type, from file://', async () => {
    const page = await app.open({ url: FILE_URL });
    await drag(page, [join(onDisk({ output: evictionLog() }), 'output')]);
    await page.getByTestId('cause').waitFor();
  });

  test('a picked folder, whose name starts each path', async () => {
    const folder = onDisk({ 'logs/drain.log': evictionLog() });
    const page = await app.open();
    await page.setInputFiles('input[webkitdirectory]', join(folder, 'logs'));
    expect(await page.getByTestId('evidence').first().getAttribute('title')).toBe('logs/drain.log:3');
  });

  test('Ctrl+V anywhere, and again to add', async () => {
    const page = await app.open();
    await pasteWithKeys(page, evictionLog());
    expect(await page.getByTestId('cause').first().textContent()).toContain('db-0');
    await pasteWithKeys(page, evictionLog('cache-7'));
    await page.getByRole('button', { name: 'Add to this analysis' }).click();
    await page.getByText('cache-7').first().waitFor();
    expect(await filesRead(page)).toBe(2);
  });

  test('the paste box, which keeps text that was refused', async () => {
    const page = await app.open();
    const box = page.getByRole('textbox');
    await box.fill('eggs and milk');
    await page.getByRole('button', { name: 'Diagnose' }).click();
    expect(await page.getByRole('alert').textContent()).toContain('must-gather');
    expect(await box.inputValue()).toBe('eggs and milk');
    await box.fill(evictionLog());
    await box.press('Control+Enter');
    await page.getByTestId('verdict').waitFor();
    expect(await filesRead(page)).toBe(1);
  });

  test('a drop on an open analysis joins it or replaces it', async () => {
    const log = join(onDisk({ 'more.log': logLine('hello') }), 'more.log');
    const page = await app.open();
    await drop(page, archive);
    const before = await filesRead(page);
    await drag(page, [log], 'Add to this analysis');
    await expect.poll(() => filesRead(page)).toBe(before + 1);
    await drag(page, [log], 'Open instead');
    await expect.poll(() => filesRead(page)).toBe(1);
  });

  test('two clusters stay apart, with a switcher', async () => {
    const page = await app.open();
    const healthy = Object.entries(await unpacked(sampleFile('openshift-healthy')));
    const other = healthy.map(([path, text]) => [path, text.replace(/(clusterID: )\w/, '$1f')]);
    await drop(page, archive, { name: 'other.tar.gz', buffer: tarGz(other, NOW) });
    expect(await statusOf(page)).toBe('stuck');
    await page.getByLabel('Cluster', { exact: true }).selectOption({ index: 1 });
    await expect.poll(() => statusOf(page)).toBe('progressing');
    await page.goBack();
    await expect.poll(() => statusOf(page)).toBe('stuck');
  });
});

describe('faults', () => {
  test('a cut-off archive is diagnosed, and marked on the first screen', async () => {
    const page = await app.open();
    await drop(page, { ...archive, buffer: archive.buffer.subarray(0, archive.buffer.length * 0.9) });
    expect(await page.getByTestId('partial').isVisible()).toBe(true);
    expect(await page.getByTestId('verdict').isVisible()).toBe(true);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('Cancel returns to the start, where the next drop works', async () => {
    const page = await app.open();
    await stallReading(page);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByText('Cancelled.').waitFor();
    await drop(page, archive);
    expect(await statusOf(page)).toBe('stuck');
  });

  test('Cancel while adding brings back what was open', async () => {
    const page = await app.open();
    await drop(page, { name: 'drain.log', buffer: evictionLog() });
    await stallReading(page);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByTestId('verdict').waitFor();
    expect(await filesRead(page)).toBe(1);
  });

  test('a second drop replaces the one being read', async () => {
    const page = await app.open();
    await stallReading(page);
    await drop(page, sampleFile('openshift-healthy'));
    expect(await statusOf(page)).toBe('progressing');
  });

  test('a worker that dies is reported, and the bundle can be read again', async () => {
    const page = await app.open();
    await drop(page, archive);
    await inAnalysis(page, () => void setTimeout(() => new ArrayBuffer(2 ** 52)));
    expect(await page.getByRole('alert').textContent()).toContain('stopped unexpectedly');
    await page.getByRole('button', { name: 'Read it again' }).click();
    expect(await statusOf(page)).toBe('stuck');
    app.takeErrors();
  });

  test('a worker that ends without an error is reported, and one that is only busy is not', async () => {
    const page = await app.open({ url: FILE_URL });
    await page.locator('[data-sample]').first().waitFor();
    await inAnalysis(page, () =>
      setTimeout(() => {
        for (const end = Date.now() + 1500; Date.now() < end;);
      }),
    );
    await drop(page, archive);
    expect(await statusOf(page)).toBe('stuck');
    await inAnalysis(page, () => void setTimeout(close));
    expect(await page.getByRole('alert').textContent()).toContain('stopped unexpectedly');

    await page.getByRole('button', { name: 'Read it again' }).click();
    expect(await statusOf(page)).toBe('stuck');

    // This one ends as soon as it is given files, while the page waits for its verdict.
    const other = await app.open({ url: FILE_URL });
    await other.locator('[data-sample]').first().waitFor();
    await inAnalysis(other, () => addEventListener('message', () => close()));
    await drop(other, archive);
    expect(await other.getByRole('alert').textContent()).toContain('stopped unexpectedly');
  });

  test('an inflating worker that ends without an error costs nothing when it was idle', async () => {
    const page = await app.open();
    await expect.poll(() => page.workers().length).toBe(2);
    await page.locator('[data-sample]').first().waitFor();
    await (
      await workerNamed(page, 'inflater')
    ).evaluate(async () => {
      while ((await navigator.locks.query()).held.length < 2) await new Promise((go) => setTimeout(go, 10));
      setTimeout(close);
    });
    await expect.poll(() => page.workers().length).toBe(1);
    await drop(page, { name: 'drain.log.gz', buffer: gzipSync(`${logText(60_000)}${evictionLog()}\n`) });
    expect(await page.textContent('main')).toContain('shop/db-0');
    expect(await page.getByTestId('partial').count()).toBe(0);
  });

  test('a large drop is shared with a reading worker, which ends with the pass', async () => {
    const filler = logText(100_000).repeat(4);
    const logs = Array.from({ length: 5 }, (_, index) => [`logs/quiet-${index}.log`, filler]);
    const bundle = Buffer.concat([tar(Object.fromEntries(logs)), gunzipSync(archive.buffer)]);
    const page = await app.open();
    await page.evaluate("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 })");
    await expect.poll(() => page.workers().length).toBe(2);
    let started = 0;
    page.on('worker', () => started++);
    await drop(page, join(onDisk({ 'large.tar': bundle }), 'large.tar'));
    expect(await statusOf(page)).toBe('stuck');
    expect(started).toBe(1);
    await expect.poll(() => page.workers().length).toBe(2);
  });

  test('a file that vanishes after the drop is said to be gone, and its excerpt remains', async () => {
    const path = join(onDisk({ 'drain.log': evictionLog() }), 'drain.log');
    const page = await app.open();
    await drop(page, path);
    rmSync(path);
    await page.getByTestId('evidence').first().click();
    expect(await page.getByRole('alert').textContent()).toContain('changed, moved or locked');
    expect(await page.getByTestId('cited-line').textContent()).toContain('error when evicting');
  });

  test('closing a bundle ends its workers', async () => {
    const page = await app.open();
    await drop(page, archive);
    const workers = page.workers();
    expect(workers.length).toBeGreaterThan(0);
    await page.getByRole('button', { name: 'More', exact: true }).click();
    await page.getByRole('button', { name: 'Close and start over' }).click();
    await expect.poll(() => page.workers().filter((worker) => workers.includes(worker))).toEqual([]);
  });
});
