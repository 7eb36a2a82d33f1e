import './blank-location';
import { expose, proxy, wrap } from 'comlink';
import { type Sample, samples } from '../sample-bundles';
import { Analysis, readerService } from '../src/analysis/analysis';
import { type EvidencePack, evidencePack } from '../src/analysis/evidence-pack';
import { createQueries } from '../src/analysis/queries';
import type { ReaderService, ReadingThread } from '../src/analysis/reading/reader-service';
import { openSavedReport } from '../src/analysis/saved-input';
import { FileTree } from '../src/analysis/viewer/file-tree';
import { Viewer } from '../src/analysis/viewer/viewer';
import { blobSource } from '../src/archive/byte-source';
import type { InflateService } from '../src/archive/inflate-service';
import { remoteInflation } from '../src/archive/remote-inflation';
import type { SearchQuery, SearchSummary, SearchUpdate } from '../src/files/search';
import type { IngestOptions } from '../src/files/ingest';
import type { InputFile, Progress } from '../src/files/types';
import type { Report } from '../src/model/report';
import { anonymizeComparison, anonymizeReport } from '../src/report/anonymize';
import { compareReports } from '../src/report/compare';
import { comparisonMarkdown } from '../src/report/comparison-text';
import { ticketMarkdown } from '../src/report/markdown';
import { printableJson } from '../src/report/printable';
import { holdForLife } from './lifeline';
import { searchInWorker } from './search-client';

/** A file as the page got it, or the reason why the browser would not hand it over. */
export type DroppedFile = { path: string; file: File } | { path: string; failure: string };

export interface Opened {
  report: Report;
  isSavedReport: boolean;
}

function asInput(dropped: DroppedFile): InputFile {
  const { path } = dropped;
  if ('file' in dropped)
    return { path, source: blobSource(dropped.file), modifiedAt: dropped.file.lastModified };
  return { path, source: { size: 1, read: () => Promise.reject(new Error(dropped.failure)) } };
}

const readers: ReadingThread[] = [];
const options: IngestOptions = {};
const inflaterLost = new AbortController();
const analysis = new Analysis(options);
const staged: DroppedFile[] = [];
let searching = new AbortController();

const shared = (report: Report, anonymize: boolean): Report => (anonymize ? anonymizeReport(report) : report);

const worker = {
  queries: proxy(createQueries(analysis)),
  viewer: proxy(new Viewer(analysis.files)),
  tree: proxy(new FileTree(analysis.files)),
  holdForLife,

  samples: (): Pick<Sample, 'id' | 'title' | 'description'>[] =>
    samples.map(({ id, title, description }) => ({ id, title, description })),

  sample(id: string): File {
    const sample = samples.find((one) => one.id === id);
    if (!sample) throw new Error(`There is no sample named ${id}.`);
    return new File([sample.generate().slice()], sample.fileName);
  },

  stage: (files: DroppedFile[]): void => void staged.push(...files),

  addInflater(port: MessagePort): void {
    options.inflation = remoteInflation(wrap<InflateService>(port), inflaterLost.signal);
  },

  loseInflater: (): void => inflaterLost.abort(new Error('the worker that unpacks it has stopped.')),

  /** Lets the reader at the other end help with the next `analyse`. */
  addReader(port: MessagePort): void {
    const service = wrap<ReaderService>(port);
    readers.push((batch) => service.read(batch));
  },

  beReader: (port: MessagePort): void => expose(readerService(), port),

  async analyse(onProgress: (progress: Progress) => void): Promise<Opened> {
    const inputs = staged.splice(0).map(asInput);
    const saved = await openSavedReport(inputs);
    if (!saved)
      return { report: await analysis.add(inputs, onProgress, readers.splice(0)), isSavedReport: false };
    if (analysis.clusters.length === 0) return { report: saved, isSavedReport: true };
    throw new Error(
      'That is a saved report, which cannot join a bundle. Compare the two, or open it by itself.',
    );
  },

  /** Ends the search before it, if that is still running. */
  search(query: SearchQuery, onUpdate: (update: SearchUpdate) => void): Promise<SearchSummary> {
    searching.abort();
    searching = new AbortController();
    return searchInWorker(analysis.files, query, { onUpdate, signal: searching.signal });
  },

  cancelSearch: (): void => searching.abort(),

  ticket: (report: Report, anonymize: boolean): string => ticketMarkdown(shared(report, anonymize)),
  json: (report: Report, anonymize: boolean): string => printableJson(shared(report, anonymize)),
  pack: (report: Report, anonymize: boolean): Promise<EvidencePack> =>
    evidencePack(analysis, report, { anonymize }),

  compare: compareReports,
  comparisonText(before: Report, after: Report, anonymize: boolean): string {
    const comparison = compareReports(before, after);
    return comparisonMarkdown(anonymize ? anonymizeComparison(comparison, before, after) : comparison);
  },
};

export type AnalysisWorker = typeof worker;

expose(worker);
