import { buildContext } from '../diagnosis/build-context';
import { Catalogue } from '../diagnosis/catalogue';
import { Citer } from '../diagnosis/cite';
import { reportOn } from '../diagnosis/cluster-report';
import type { Context, Proof } from '../diagnosis/context';
import { Fence } from '../diagnosis/fence';
import { checkReadiness } from '../diagnosis/readiness';
import type { Run } from '../diagnosis/signals/runs';
import { ingest, type IngestOptions } from '../files/ingest';
import { FileStore } from '../files/store';
import type { FileId, InputFile } from '../files/types';
import type { Resource } from '../graph/resource';
import { arrange } from '../layouts/arrange';
import type { Log } from '../layouts/types';
import type { JsonObject } from '../model/json';
import {
  type ClusterReport,
  type Evidence,
  isHeldUp,
  type Problem,
  type Readiness,
  type Report,
  SCHEMA_VERSION,
} from '../model/report';
import { totalSize } from '../model/total-size';
import { platforms, rules } from '../platforms';
import { maskExcerpt, maskReport } from '../report/mask';
import { hasSubstance, NothingUsable } from './nothing-usable';
import { type ObjectText, textOf, wholeOf } from './object-text';
import type { ScannedFile } from './reading/file-reader';
import { ReaderService, type ReadingThread } from './reading/reader-service';
import { Readers } from './reading/readers';

export { NothingUsable };

export interface AnalysedCluster {
  context: Context;
  report: ClusterReport;
}

const BUILT_IN = new Catalogue(platforms, rules);

/** What another thread of this program exposes to be a `ReadingThread`. */
export const readerService = (): ReaderService => new ReaderService(BUILT_IN);

function troubleOf({ upgrade, causes, observations }: ClusterReport): number {
  if (isHeldUp(upgrade.status)) return 4;
  if (causes.length > 0) return 3;
  return upgrade.status === 'progressing' ? 2 : Math.sign(observations.length);
}

/** One drop, and whatever is added to it: the same for the page and the command line. */
export class Analysis {
  readonly files = new FileStore();
  /** In the report's order. */
  clusters: AnalysedCluster[] = [];
  private readonly scanned = new Map<FileId, ScannedFile>();
  private readonly unpackingProblems: Problem[] = [];
  private isPartial = false;

  constructor(
    private readonly options: IngestOptions = {},
    private readonly catalogue = BUILT_IN,
  ) {}

  /** Reads these files and diagnoses all that has been read. Throws `NothingUsable`. */
  async add(
    inputs: InputFile[],
    onProgress = this.options.onProgress,
    threads: ReadingThread[] = [],
  ): Promise<Report> {
    const { files, catalogue, scanned } = this;
    const readers = new Readers(catalogue, files, threads, (file) => scanned.set(file.info.id, file));
    const options = { ...this.options, onProgress };
    const ingested = await ingest(inputs, files, (info) => readers.consumerFor(info), options);
    for (const { problems, partial } of [ingested, await readers.finish()]) {
      this.unpackingProblems.push(...problems);
      this.isPartial ||= partial;
    }

    const inOrder = files.list().flatMap(({ id }) => scanned.get(id) ?? []);
    const arrangement = await arrange(inOrder, files, this.isPartial);
    const tools = this.tools();
    const clusters: AnalysedCluster[] = [];
    for (const input of arrangement.clusters) {
      const context = await buildContext(input, {
        files,
        catalogue,
        fence: tools.fence,
        runsOf: (log) => this.runsOf(log),
      });
      const report = maskReport(await reportOn(catalogue, context, tools));
      if (report.causes.length > 0 || hasSubstance(context)) clusters.push({ context, report });
    }
    const problems = [...this.unpackingProblems, ...arrangement.problems, ...tools.fence.problems];
    if (clusters.length === 0) throw new NothingUsable(maskReport(problems));
    this.clusters = clusters.sort(
      ({ report: a }, { report: b }) => troubleOf(b) - troubleOf(a) || b.objects - a.objects,
    );
    return {
      schemaVersion: SCHEMA_VERSION,
      input: {
        files: files.list().length,
        bytes: totalSize(files.list()),
        partial: this.isPartial || arrangement.partial,
        problems: maskReport(problems),
      },
      clusters: this.clusters.map(({ report }) => report),
    };
  }

  async cite(proofs: Proof[]): Promise<Evidence[]> {
    return maskReport(await this.tools().citer.cite(proofs));
  }

  /** An object as it stands in the file of its best sighting. */
  textOf(resource: Resource): Promise<ObjectText> {
    return textOf(resource, this.files);
  }

  /** Also the parts that the pass did not parse. */
  whole(resource: Resource): Promise<JsonObject> {
    return wholeOf(resource, this.files);
  }

  async readiness(clusterIndex: number, version: string | undefined): Promise<Readiness> {
    const cluster = this.clusters[clusterIndex];
    return cluster
      ? maskReport(await checkReadiness(this.catalogue, cluster.context, this.tools(), version))
      : { checks: [] };
  }

  private tools(): { citer: Citer; fence: Fence } {
    const fence = new Fence();
    return {
      fence,
      citer: new Citer(
        this.files,
        (path, error) => fence.note(path, 'It could not be read again to be cited', error),
        maskExcerpt,
      ),
    };
  }

  private runsOf({ file, firstLine, lastLine }: Log): Run[] {
    const runs = this.scanned.get(file)?.runs ?? [];
    return runs.filter(({ last }) => last && last.line >= firstLine && last.line <= lastLine);
  }
}
