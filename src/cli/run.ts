import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { Analysis, NothingUsable } from '../analysis/analysis';
import { type EvidencePack, evidencePack } from '../analysis/evidence-pack';
import { openSavedReport } from '../analysis/saved-input';
import { counted, formatBytes } from '../diagnosis/prose';
import { isHeldUp, type Report } from '../model/report';
import { anonymizeComparison, anonymizeReport } from '../report/anonymize';
import { compareReports, NotComparable } from '../report/compare';
import { comparisonMarkdown } from '../report/comparison-text';
import { ticketMarkdown } from '../report/markdown';
import { printable, printableJson } from '../report/printable';
import { InvalidReport } from '../report/saved-report';
import { REDACTION_CAVEAT, SAVED_REPORT_CAVEAT } from '../report/wording';
import { openPaths } from './inputs';
import { HELP, type Invocation, type Options, parseInvocation, UserError } from './options';
import { printComparison, printReport } from './print-report';
import { serve } from './serve';
import { Printer, progressLine, type Terminal } from './terminal';
import type { Threads } from './threads';
import { writePack } from './write-pack';

const EXIT = { done: 0, heldUp: 1, unusable: 2 };

/** A saved report comes without an analysis. */
interface Opened {
  report: Report;
  analysis?: Analysis;
}

const tell = ({ stderr }: Terminal, message: string): unknown =>
  stderr.write(`holdup: ${printable(message)}\n`);

async function open(paths: string[], terminal: Terminal, threads: Threads): Promise<Opened> {
  if (paths.includes('-') && terminal.stdin.isTTY) tell(terminal, 'Paste the text, then press Ctrl+D.');
  const { files, problems } = await openPaths(paths, () => terminal.stdin);
  for (const { path, message } of problems) tell(terminal, `${path}: ${message}`);
  if (files.length === 0) throw new UserError('There is no file to read.');

  const saved = await openSavedReport(files);
  if (saved) {
    tell(terminal, SAVED_REPORT_CAVEAT);
    return { report: saved };
  }
  const analysis = new Analysis({ inflation: threads.inflation });
  const progress = progressLine(terminal);
  const readers = threads.startReaders?.(files.map(({ source }) => source));
  const report = await analysis.add(files, progress.show, readers).finally(progress.clear);
  const { input } = report;
  const partial = input.partial || problems.length > 0;
  return {
    analysis,
    report: { ...report, input: { ...input, partial, problems: [...problems, ...input.problems] } },
  };
}

function needAnalysis({ analysis }: Opened, option: string): Analysis {
  if (!analysis) throw new UserError(`${option} needs the bundle itself, not a saved report.`);
  return analysis;
}

async function withReadiness(opened: Opened, target: string): Promise<Report> {
  const analysis = needAnalysis(opened, '--target');
  const clusters = [];
  for (const [index, cluster] of opened.report.clusters.entries()) {
    clusters.push({ ...cluster, readiness: await analysis.readiness(index, target) });
  }
  return { ...opened.report, clusters };
}

async function savePack(path: string, pack: EvidencePack, terminal: Terminal): Promise<void> {
  await writePack(path, pack);
  tell(
    terminal,
    `Wrote ${path}: ${counted(pack.files.length, 'file')}, ${formatBytes(pack.bytes.length)}. ${REDACTION_CAVEAT}`,
  );
  if (!pack.isFaithful)
    tell(terminal, 'Opened by itself, the pack gives another diagnosis. Its report.json has this one.');
}

/** Fragments can prove a cause without showing the state of the upgrade. */
const exitCode = ({ clusters }: Report, options: Options): number =>
  options['fail-on-stuck'] &&
  clusters.some(({ upgrade, causes }) => isHeldUp(upgrade.status) || causes.length > 0)
    ? EXIT.heldUp
    : EXIT.done;

async function diagnose(
  { paths, options }: Invocation,
  terminal: Terminal,
  threads: Threads,
): Promise<number> {
  const opened = await open(paths, terminal, threads);
  const full = options.target ? await withReadiness(opened, options.target) : opened.report;
  if (options.pack) {
    const pack = await evidencePack(needAnalysis(opened, '--pack'), full, options);
    await savePack(options.pack, pack, terminal);
  }
  const report = options.anonymize ? anonymizeReport(full) : full;
  const out = new Printer(terminal);
  printReport(out, report, options.target !== undefined);
  terminal.stdout.write(
    options.json ? printableJson(report) : options.markdown ? ticketMarkdown(report) : String(out),
  );
  return exitCode(report, options);
}

async function compare(
  { paths, options }: Invocation,
  terminal: Terminal,
  threads: Threads,
): Promise<number> {
  const { report: before } = await open(paths.slice(0, 1), terminal, threads);
  const { report: after } = await open(paths.slice(1), terminal, threads);
  const full = compareReports(before, after);
  const comparison = options.anonymize ? anonymizeComparison(full, before, after) : full;
  const out = new Printer(terminal);
  printComparison(out, comparison);
  terminal.stdout.write(
    options.json
      ? printableJson(comparison)
      : options.markdown
        ? comparisonMarkdown(comparison)
        : String(out),
  );
  return exitCode(after, options);
}

async function servePage({ options: { port } }: Invocation, { stdout }: Terminal): Promise<number> {
  // The built command line lies beside the built page.
  const folder = fileURLToPath(import.meta.url.replace(/[^/]*$/, ''));
  const server = await serve(folder, port === undefined ? undefined : Number(port));
  const { address, port: chosen } = server.address() as AddressInfo;
  stdout.write(`Holdup is at http://${address}:${chosen}/ (Ctrl+C stops it)\n`);
  return EXIT.done;
}

/** Runs the command line and gives its exit code. */
export async function run(args: string[], terminal: Terminal, threads: Threads = {}): Promise<number> {
  try {
    const invocation = parseInvocation(args);
    const { command, options } = invocation;
    if (!options.help && !options.version)
      return await { diagnose, compare, serve: servePage }[command](invocation, terminal, threads);
    terminal.stdout.write(options.help ? HELP : `${version}\n`);
    return EXIT.done;
  } catch (error) {
    const isExpected = [UserError, NothingUsable, InvalidReport, NotComparable].some(
      (kind) => error instanceof kind,
    );
    tell(
      terminal,
      isExpected ? (error as Error).message : `This is a bug in Holdup. ${(error as Error).stack}`,
    );
    return EXIT.unusable;
  }
}
