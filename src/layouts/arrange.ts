import type { Files } from '../files/types';
import { latest } from '../model/duration';
import { decode } from '../model/encodings';
import { looksLikeSavedReport, REPORT_HEAD_BYTES } from '../model/saved-report';
import { bundlePart, meaningOf } from './bundle-part';
import { intoClusters } from './clusters';
import { asDumpIfOne } from './collectors/cluster-info-dump';
import { findBundles } from './find-bundles';
import { loosePart } from './loose-part';
import { EVIDENCE_PACK, packParts } from './pack-parts';
import { emptyPart, type Part } from './part';
import { newestObjectTime } from './times';
import type { Arrangement, ReadFile } from './types';

const MOST_READ_AGAIN = 100;

/** A saved report quotes error messages, which would be taken for those of the files beside it. */
async function refusedReport({ info }: ReadFile, files: Files): Promise<Part | undefined> {
  const head = await files.readBytes(info.id, 0, REPORT_HEAD_BYTES).catch(() => new Uint8Array());
  if (!looksLikeSavedReport(decode(head))) return undefined;
  const message = 'This saved report was left out. To open it, drop it by itself, not in an archive.';
  return { ...emptyPart(info.path), problems: [{ path: info.path, message }] };
}

/**
 * Gives every file its meaning and sorts the files into clusters. It leaves `read` as it was.
 * `isPartial` says that an archive was cut off, so that a file's absence proves nothing.
 */
export async function arrange(read: ReadFile[], files: Files, isPartial = false): Promise<Arrangement> {
  const { bundles, loose } = findBundles(read, files, isPartial);
  const parts = [];
  for (const bundle of bundles) {
    if (bundle.layout.id === EVIDENCE_PACK) {
      parts.push(...(await packParts(bundle.root)));
      continue;
    }
    const own: [string, ReadFile][] = [];
    for (const [path, file] of bundle.root.files) {
      // When a bundle's contents were dropped without their folder, what is dropped beside them is loose.
      const isBeside = bundle.root.path === '' && !path.includes('/') && !meaningOf(bundle, path);
      if (isBeside) loose.push(file);
      else own.push([path, file]);
    }
    parts.push(await bundlePart(bundle, own));
  }

  const texts = loose.filter(({ info }) => !info.isBinary && info.size > 0);
  const near =
    latest(parts.map(({ seenAt }) => seenAt)) ??
    newestObjectTime(texts.flatMap(({ objects }) => objects.map(({ value }) => value)));
  const store = texts.length <= MOST_READ_AGAIN ? files : undefined;
  for (const file of texts) {
    parts.push(
      (store && (await refusedReport(file, store))) ?? asDumpIfOne(await loosePart(file, near, store)),
    );
  }

  return {
    clusters: intoClusters(parts).filter(({ sightings, logs }) => sightings.length + logs.length > 0),
    problems: parts.flatMap(({ problems }) => problems),
    partial: parts.some(({ isCut }) => isCut),
  };
}
