import type { Context, LogLine } from '../../diagnosis/context';
import type { FoundUpgrade } from '../../diagnosis/platform';
import { quote } from '../../diagnosis/prose';
import { record } from '../../model/records';
import { refTo } from '../../model/ref';
import { parseTime } from '../../readers/logs/stamps';

/** A run of a program that leaves no object of its own. It is only ever mentioned. */
export const InstallerRun = record('InstallerRun');

interface Endings {
  name: string;
  /** A group, if it has one, captures the host, which the success must name too. */
  failure: RegExp;
  success: RegExp;
  /** What the success must be the answer to. A refused upgrade leaves a cluster that looks well to other commands. */
  command?: RegExp;
}

const ENDINGS: Endings[] = [
  {
    name: 'Ansible',
    failure: /^(\S+) +: ok=.*(?:unreachable|failed)=[1-9]/,
    success: /^(\S+) +: ok=.*unreachable=0 +failed=0/,
  },
  { name: 'Terraform', failure: /^\W*Error: /, success: /^Apply complete! .*[1-9]/ },
  { name: 'eksctl', failure: /^Error: /, success: /nodegroup successfully upgraded/ },
  {
    name: 'EKS',
    failure: /when calling the Update|"status": ?"Failed"|(?:^|\t)Failed\t/,
    success: /"status": ?"(?:Successful|InProgress)"|(?:^|\t)Successful(?:\t|$)/,
    command: /\beks (?:describe-)?update/,
  },
  { name: 'AKS', failure: /^(?:ERROR: )?\(\w+\) /, success: /"Succeeded"/, command: /\baks .*upgrade / },
  { name: 'GKE', failure: /^ERROR: \(gcloud/, success: /^Updated \[http/, command: / upgrade / },
  { name: 'talosctl', failure: /^error /, success: /: post check passed/ },
  { name: 'kURL', failure: /preflights have failures/, success: /Host preflights success/ },
];

const TROUBLE = /\b(?:error|fail(?:ed|ure)?|fatal|still|stuck|but)\b(?!=0)/i;
const TARGET = /(?<= (?:-n|--[\w-]*(?:name|pool|nodes))[ =])\S+|\S+\.ya?ml/g;

const targetsOf = ({ log }: LogLine): string[] => log.command?.match(TARGET) ?? [];
const isOfPart = ({ log }: LogLine): boolean => /--(?:nodegroup|addon)-name/.test(log.command ?? '');
const timeOf = ({ time, text }: LogLine): number | undefined =>
  time ?? parseTime(/\d{4}-\d\d-\d\dT[\d:]+/.exec(text)?.[0] ?? '');

function makesGood(later: LogLine, failed: LogLine, { failure, success, command }: Endings): boolean {
  const [said, targets] = [success.exec(later.text), targetsOf(failed)];
  return (
    said !== null &&
    later.line > failed.line &&
    // A history may list the newest first.
    (timeOf(later) ?? Infinity) >= (timeOf(failed) ?? 0) &&
    isOfPart(later) === isOfPart(failed) &&
    said[1] === failure.exec(failed.text)?.[1] &&
    (command?.test(later.log.command ?? '') ?? true) &&
    (targets.length === 0 || targetsOf(later).every((target) => targets.includes(target)))
  );
}

/** A transcript in which a program fails, is run again, and has the last word with a success. All before that is past. */
export function successfulReruns({ graph, tail, isFragments }: Context): FoundUpgrade[] {
  const { logs, sightings } = graph.input;
  if (!isFragments || new Set([...logs, ...sightings].map(({ file }) => file)).size > 1) return [];
  const lines = logs.flatMap((log) => tail(log)).slice(-1000);
  return ENDINGS.flatMap((endings): FoundUpgrade[] => {
    const failures = lines.filter(({ text }) => endings.failure.test(text));
    const successes = lines.filter(({ text }) => endings.success.test(text));
    const answers = failures.map((failed) =>
      successes.findLast((later) => makesGood(later, failed, endings)),
    );
    const last = answers.at(-1);
    if (!last || answers.includes(undefined)) return [];
    const goesOn =
      lines.some(({ line, text }) => line > last.line && TROUBLE.test(text)) ||
      sightings.some(({ object }) => object.line > last.line);
    if (goesOn) return [];
    return [
      {
        subject: graph.mention(refTo(InstallerRun, endings.name)),
        status: /InProgress|preflights/.test(last.text) ? 'progressing' : 'none',
        summary: `${endings.name} failed at first, and later reports ${quote(last.text, 160)}.`,
        evidence: [last],
        waits: [],
        replaces: ['ansible', 'cloud', 'kubernetes'],
      },
    ];
  });
}
