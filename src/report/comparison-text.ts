import type { Finding } from '../model/report';
import type { Change, ClusterComparison, Comparison, Snapshot } from './compare';
import { blocks, prose, section } from './markdown-text';
import { componentState, nameOfRef, phaseStrip, STATUS_WORDS, timeOf, titleOf, versionsOf } from './wording';

const MOST_ITEMS = 30;

function snapshotLine(label: string, { capturedAt, upgrade }: Snapshot): string {
  const facts = [
    capturedAt && timeOf(capturedAt),
    STATUS_WORDS[upgrade.status],
    versionsOf(upgrade),
    phaseStrip(upgrade),
  ];
  return `${label}: ${facts.filter(Boolean).join(' · ')}`;
}

const changeLine = ({ subject, before, after }: Change): string =>
  `${nameOfRef(subject)}: ${componentState(before)} → ${componentState(after)}`;

/** The lists of a comparison, by title, in plain text. */
export function comparisonLists({
  before,
  after,
  warnings,
  causes,
  changes,
}: ClusterComparison): [string, string[]][] {
  const titles = (findings: Finding[]): string[] => findings.map(({ title }) => title);
  return [
    ['Take care', warnings],
    ['Upgrade', [snapshotLine('Before', before), snapshotLine('After', after)]],
    ['New causes', titles(causes.new)],
    ['Still there', titles(causes.remaining)],
    ['Resolved', titles(causes.resolved)],
    ['No longer seen, but not shown to be resolved', titles(causes.unverified)],
    ['Changed', changes.map(changeLine)],
  ];
}

export const comparisonMarkdown = ({ clusters }: Comparison): string =>
  blocks(
    ...clusters.flatMap((cluster) => [
      `## ${prose(cluster.name ?? titleOf(cluster))}: before and after`,
      prose(cluster.summary),
      ...comparisonLists(cluster).map(([title, items]) => section(title, items.map(prose), MOST_ITEMS)),
    ]),
  ) + '\n';
