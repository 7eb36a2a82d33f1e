import type { LogLine, Proof } from '../../diagnosis/context';
import { once } from '../../diagnosis/once';
import { defineSignal } from '../../diagnosis/signals/signal';
import type { StageId } from './stages';

const HEADINGS = [
  'Download Upgrade Image',
  'Creating Upgrade Repository',
  'Upgrading Node',
  'Upgrading System Service',
];
const STATES = [
  'Images preloading',
  'Images preloaded',
  'Pre-draining',
  'Pre-drained',
  'Post-draining',
  'Waiting Reboot',
  'Node-upgrade paused',
];

/** A browser copies a label and its value as one line or as two, and people add bullets, colons and bars. */
const GAP = String.raw`[\s:|*"{]{0,40}(?:[sS]tate[\s:"]{1,9})?`;
const END = String.raw`[ |*"},]{0,40}(?:\d+%)?$`;
const START = String.raw`^[ \t|*>"-]{0,12}`;
const NODE = String.raw`(?!state\b|status\b)(?:[a-z]|(?=[\w.-]{0,80}\d)\w)[\w.-]{0,80}`;
const HEADING = String.raw`${START}(${HEADINGS.join('|')})s?${GAP}(\d+(?= ?%)|Succeeded|Pending)`;
const ROW = String.raw`${START}(${NODE})\b${GAP}(${STATES.join('|')}|Succeeded|Failed|Pending)${END}`;

/** Any tool may say "Upgrading Node". */
const TELLING = HEADINGS.filter((heading) => heading !== 'Upgrading Node');

export const dialogShown = defineSignal({
  literal: [...TELLING, ...STATES],
  pattern: new RegExp(
    String.raw`${START}(?:(?:${TELLING.join('|')})s?${GAP}(?:\d+ ?%|Succeeded|Pending|$)|(?:${NODE})?${GAP}(?:${STATES.join('|')})${END})`,
  ),
});

/** What text copied from the dashboard's upgrade dialog says. */
export interface Dialog {
  nodes: { name: string; state: string; line: Proof }[];
  stage?: StageId;
  outcome?: 'succeeded' | 'failed';
  error?: LogLine;
  /** The line that tells the stage. */
  proof: Proof;
}

/** The system services are shown last, though they are upgraded between the preload and the nodes. */
function stageOf([image, repo, , services]: (string | undefined)[], states: string[]): StageId | undefined {
  if (services === '100' || states.some((state) => !/^Images|Pending|Failed/.test(state))) return 'nodes';
  if (Number(services) > 0) return 'services';
  if (repo === 'Succeeded' || states.some((state) => state !== 'Pending')) {
    if (!states.length || states.some((state) => state !== 'Images preloaded')) return 'preload';
    return services ? 'services' : undefined;
  }
  return image && image !== '100' ? 'image' : image || repo ? 'repo' : undefined;
}

export const dialogIn = once((context): Dialog | undefined => {
  const log = context.signals.all(dialogShown).find((hit) => hit.log?.isLoose && !hit.resource)?.log;
  if (!log || !context.isFragments) return undefined;
  const lines = context.graph.input.logs.filter(({ file }) => file === log.file).flatMap(context.tail);
  const text = lines.map((line) => line.text.trim()).join('\n');
  const found = (pattern: string): { label: string; value: string; line: Proof }[] =>
    [...text.matchAll(new RegExp(pattern, 'gm'))].map(
      ({ 0: whole, 1: label = '', 2: value = '', index }) => ({
        label,
        value,
        line: lines[text.slice(0, index + whole.length).split('\n').length - 1],
      }),
    );
  const headings = found(HEADING);
  const shown = HEADINGS.map((name) => headings.findLast(({ label }) => label === name));
  const values = shown.map((heading) => heading?.value);
  const rows = new Map(
    found(ROW).map(({ label, value, line }) => [label, { name: label, state: value, line }]),
  );
  const nodes = [...rows.values()];
  const states = nodes.map(({ state }) => state);
  const stage = stageOf(values, states);
  const error = lines.find((line) => /Job (?:has reached|was active)|^Retry attempted/.test(line.text));
  const hasFailed = error || states.includes('Failed') || /^Upgrade Status:\s*Fail/m.test(text);
  const isDone = (Number(values[2]) >= 99 && stage === 'nodes') || /^Upgrade Status:\s*Success/m.test(text);
  return {
    nodes,
    stage,
    error,
    outcome: isDone ? 'succeeded' : hasFailed ? 'failed' : undefined,
    proof:
      shown[stage === 'image' ? 0 : stage === 'repo' ? 1 : 3]?.line ?? nodes[0]?.line ?? headings[0]?.line,
  };
});
