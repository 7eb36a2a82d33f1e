import { counted, shortened } from '../diagnosis/prose';
import type { ClusterReport, Evidence, Finding, Report } from '../model/report';
import { blocks, code, fenced, prose, section } from './markdown-text';
import { oneLine } from './printable';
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
  unfinishedUpgrades,
  upgradeLine,
} from './wording';

/** Jira takes 32,767 characters in a field, and GitHub twice that. */
const LONGEST_TICKET = 30_000;

/** How many causes are given in full, and how many items a list has. The first that fits is used. */
const LENGTHS = [
  { causes: 3, items: 6 },
  { causes: 1, items: 3 },
  { causes: 0, items: 1 },
];
type Length = (typeof LENGTHS)[number];

const MOST_EVIDENCE = 4;
const MOST_CLUSTERS = 10;

const withCommand = (text: string, command: string | undefined): string =>
  command ? `${text}\n${fenced(command, 'sh', '  ')}` : text;

const quoted = (evidence: Evidence[]): string | false =>
  evidence.length > 0 &&
  fenced(
    evidence
      .slice(0, MOST_EVIDENCE)
      .map((item) => `${oneLine(placeOf(item))}\n${item.excerpt.replace(/^/gm, '    ')}`)
      .join('\n'),
  );

const headline = ({ title, confidence }: Finding): string => `${prose(shortened(title))} (${confidence})`;

function findingInFull(finding: Finding, label: string): string {
  const { explanation, chain, evidence, remedies, alsoAffects = [], links = [], rule } = finding;
  const steps = chain.map((link, index) => `${index + 1}. ${code(linkName(link))}: ${prose(link.why)}`);
  const actions = remedies.map(({ risk, text, command }) =>
    withCommand(`_${risk}:_ ${prose(text)}`, command),
  );
  return blocks(
    `### ${label}: ${headline(finding)}`,
    prose(explanation),
    alsoAffects.length > 0 && `Also affects ${prose(affectedNames(alsoAffects))}.`,
    chain.length > 1 && blocks('**What waits on what**', steps.join('\n')),
    evidence.length > 0 && blocks('**Evidence**', quoted(evidence)),
    section('What to do', actions),
    [`Rule ${code(rule)}`, ...links.map((link) => `<${link}>`)].join(' · '),
  );
}

function readiness(cluster: ClusterReport, most: number): string | false {
  const failed = cluster.readiness.checks.filter(({ result }) => result === 'failed');
  const items = failed.map(({ title, detail }) => `Failed: ${prose(title)}. ${prose(detail)}`);
  return cluster.upgrade.status === 'none' && section(prose(readinessLine(cluster)), items, most);
}

function clusterText(cluster: ClusterReport, { causes: inFull, items }: Length): string {
  const { upgrade, causes, observations, missing, dismissed } = cluster;
  const others = unfinishedUpgrades(cluster);
  const requests = missing.map(({ what, why, command }) => withCommand(prose(`${what}: ${why}`), command));
  return blocks(
    `## ${STATUS_WORDS[upgrade.status]}: ${prose(clusterLine(cluster))}`,
    prose([upgrade.summary, standstill(cluster)].filter(Boolean).join(' ')),
    prose(phaseStrip(upgrade)),
    ...causes.slice(0, inFull).map((cause, index) => findingInFull(cause, causeLabel(index, causes.length))),
    section(inFull > 0 ? 'Further causes' : 'Causes', causes.slice(inFull).map(headline), items),
    section('Other upgrades', others.map(upgradeLine).map(prose), items),
    section('What to collect next', requests, items),
    section('Also noticed', observations.map(headline), items),
    readiness(cluster, items),
    section(
      'Looks alarming, but is harmless',
      dismissed.map(({ title }) => prose(title)),
      items,
    ),
  );
}

function ticket({ input, clusters, anonymized }: Report, length: Length): string {
  const problems = input.problems.map(
    ({ path, message }) => `${code(shortened(path))}: ${prose(shortened(message))}`,
  );
  const hidden = anonymized
    ? 'Credentials are masked, and host names and addresses replaced'
    : 'Credentials are masked';
  return blocks(
    input.partial && '**The input is incomplete.** This is a diagnosis of the part that could be read.',
    ...clusters.slice(0, MOST_CLUSTERS).map((cluster) => clusterText(cluster, length)),
    clusters.length > MOST_CLUSTERS &&
      `The report has ${counted(clusters.length - MOST_CLUSTERS, 'more cluster')}.`,
    section('Could not be read', problems, Math.min(3, length.items)),
    `_Diagnosed by Holdup from ${counted(input.files, 'file')}. ${hidden}._\n`,
  );
}

/** A report as Markdown, short enough to paste into a ticket. No text from a bundle is markup in it. */
export function ticketMarkdown(report: Report): string {
  const tickets = LENGTHS.map((length) => ticket(report, length));
  return tickets.find(({ length }) => length <= LONGEST_TICKET) ?? tickets.at(-1) ?? '';
}
