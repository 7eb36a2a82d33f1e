import { counted, formatBytes } from '../diagnosis/prose';
import {
  type ClusterReport,
  type Evidence,
  type Finding,
  isHeldUp,
  type Report,
  type Status,
} from '../model/report';
import type { Comparison } from '../report/compare';
import { comparisonLists } from '../report/comparison-text';
import { oneLine } from '../report/printable';
import {
  affectedNames,
  causeLabel,
  clusterLine,
  linkName,
  phaseStrip,
  placeOf,
  readinessLine,
  standstill,
  STATUS_WORDS,
  titleOf,
  unfinishedUpgrades,
  upgradeLine,
} from '../report/wording';
import { type Printer, type Style } from './terminal';

const MOST_EVIDENCE = 4;
const MOST_ITEMS = 10;
const BULLET = '  - ';
const UNDER_BULLET = '    ';

const styleOf = (status: Status): Style =>
  isHeldUp(status) ? 'red' : status === 'unknown' ? 'yellow' : 'green';

function printList<Item>(out: Printer, title: string, items: Item[], print: (item: Item) => void): void {
  if (items.length === 0) return;
  out.heading(title);
  items.slice(0, MOST_ITEMS).forEach(print);
  if (items.length > MOST_ITEMS)
    out.prose(`and ${items.length - MOST_ITEMS} more, which --json lists`, BULLET, 'dim');
}

function printCommand(out: Printer, command: string | undefined, lead: string): void {
  if (command) out.verbatim(command, `${lead}$ `, 'cyan');
}

function printEvidence(out: Printer, evidence: Evidence, lead: string): void {
  out.verbatim(oneLine(placeOf(evidence)), lead, 'dim');
  out.verbatim(evidence.excerpt, `${lead}| `);
}

function printCause(out: Printer, cause: Finding, label: string): void {
  const { chain, evidence, remedies, alsoAffects = [], links = [] } = cause;
  const part = (title: string, items: unknown[]): void => {
    if (items.length === 0) return;
    out.blank();
    out.prose(title, '  ', 'bold');
  };
  out.heading(`${label} (${cause.confidence}): ${cause.title}`);
  out.prose(cause.explanation, '  ');
  if (alsoAffects.length > 0) out.prose(`Also affects ${affectedNames(alsoAffects)}.`, '  ');

  const steps = chain.length > 1 ? chain : [];
  part('What waits on what', steps);
  steps.forEach((link, index) => out.prose(`${linkName(link)}: ${link.why}`, `    ${index + 1}. `));
  part('Evidence', evidence);
  for (const item of evidence.slice(0, MOST_EVIDENCE)) printEvidence(out, item, UNDER_BULLET);
  part('What to do', remedies);
  for (const { risk, text, command } of remedies) {
    const lead = UNDER_BULLET + risk.padEnd('disruptive  '.length);
    out.prose(text, lead);
    printCommand(out, command, ' '.repeat(lead.length));
  }
  out.blank();
  for (const line of [`Rule ${cause.rule}`, ...links]) out.prose(line, '  ', 'dim');
}

function printReadiness(out: Printer, cluster: ClusterReport, inFull: boolean): void {
  const { checks } = cluster.readiness;
  if (checks.length === 0 || !(inFull || cluster.upgrade.status === 'none')) return;
  out.heading(readinessLine(cluster));
  for (const wanted of inFull ? ['failed', 'not-checked', 'passed'] : ['failed']) {
    for (const { title, detail, evidence, command } of checks.filter(({ result }) => result === wanted)) {
      const lead = `  ${wanted.replace('-', ' ').padEnd(inFull ? 13 : 8)}`;
      out.prose(`${title}: ${detail}`, lead);
      if (wanted === 'passed') continue;
      if (evidence[0]) out.verbatim(oneLine(placeOf(evidence[0])), ' '.repeat(lead.length), 'dim');
      printCommand(out, command, ' '.repeat(lead.length));
    }
  }
}

function printCluster(out: Printer, cluster: ClusterReport, showsReadiness: boolean): void {
  const { upgrade, causes } = cluster;
  out.blank();
  out.prose(clusterLine(cluster));
  out.heading(`${STATUS_WORDS[upgrade.status].toUpperCase()}: ${upgrade.summary}`, styleOf(upgrade.status));
  for (const line of [standstill(cluster), phaseStrip(upgrade)]) if (line) out.prose(line);
  causes.forEach((cause, index) => printCause(out, cause, causeLabel(index, causes.length)));

  const others = unfinishedUpgrades(cluster);
  printList(out, 'Other upgrades', others, (other) => out.prose(upgradeLine(other), BULLET));
  printList(out, 'Also noticed', cluster.observations, ({ title, confidence, evidence }) => {
    out.prose(`${title} (${confidence})`, BULLET);
    if (evidence[0]) out.verbatim(oneLine(placeOf(evidence[0])), UNDER_BULLET, 'dim');
  });
  printReadiness(out, cluster, showsReadiness);
  printList(out, 'Looks alarming, but is harmless', cluster.dismissed, ({ title, reason }) =>
    out.prose(`${title}: ${reason}`, BULLET),
  );
  printList(out, 'Not in this input', cluster.missing, ({ what, why, command }) => {
    out.prose(`${what}: ${why}`, BULLET);
    printCommand(out, command, UNDER_BULLET);
  });
}

/** `showsReadiness` lists every check, where otherwise an idle cluster shows only those that failed. */
export function printReport(out: Printer, { input, clusters }: Report, showsReadiness = false): void {
  if (input.partial)
    out.heading('The input is incomplete. This is a diagnosis of the part that could be read.', 'yellow');
  clusters.forEach((cluster, index) => {
    if (clusters.length > 1) out.heading(`=== Cluster ${index + 1} of ${clusters.length} ===`);
    printCluster(out, cluster, showsReadiness);
  });
  printList(out, 'Could not be read', input.problems, ({ path, message }) =>
    out.prose(`${path}: ${message}`, BULLET),
  );
  const objects = clusters.reduce((sum, cluster) => sum + cluster.objects, 0);
  out.blank();
  out.prose(
    `Read ${counted(input.files, 'file')}, ${formatBytes(input.bytes)}, ${counted(objects, 'object')}.`,
    '',
    'dim',
  );
}

export function printComparison(out: Printer, { clusters }: Comparison): void {
  for (const cluster of clusters) {
    out.heading(
      `${cluster.name ?? titleOf(cluster)}: ${cluster.summary}`,
      styleOf(cluster.after.upgrade.status),
    );
    for (const [title, items] of comparisonLists(cluster)) {
      if (items.length > 0) out.heading(title);
      for (const item of items) out.prose(item, BULLET);
    }
  }
}
