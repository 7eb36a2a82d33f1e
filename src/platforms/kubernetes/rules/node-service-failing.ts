import { command } from '../../../diagnosis/command';
import type { Context, LogLine } from '../../../diagnosis/context';
import { quote, sentences } from '../../../diagnosis/prose';
import { defineRule, disruptive, readOnly } from '../../../diagnosis/rule';
import { type Hit, type Signal, tellsOfTrouble } from '../../../diagnosis/signals/signal';
import { MINUTE } from '../../../model/duration';
import { Node } from '../../../model/kinds';
import { consequence } from '../consequence';
import { diskFull, selinuxDenial, serviceFatal, unitDown, unitFailed } from '../signals';

const BEFORE_THE_OUTAGE = 30 * MINUTE;
const LINES_BEFORE = 6;

/** The more exact reasons first. */
const REASONS: [Signal, (unit: string) => string, string][] = [
  [
    selinuxDenial,
    (unit) => `SELinux denies what ${unit} needs to start`,
    'Restore the SELinux policy that the OS image ships, and the binary’s label. A locally changed policy is not updated with the OS.',
  ],
  [
    serviceFatal,
    (unit) => `${unit} exits as soon as it starts`,
    'Correct what the message names, and restart the service.',
  ],
  [diskFull, () => 'its disk is full', 'Free or add disk space, and restart the kubelet.'],
  [unitFailed, (unit) => `${unit} fails to start`, 'Correct what makes the unit fail, and restart it.'],
  [
    unitDown,
    (unit) => `${unit} has exited with a failure`,
    'Correct what makes the unit fail, and restart it.',
  ],
];

function unitShownAbove({ log, lines }: Hit, context: Context): string | undefined {
  const above = log ? context.tail(log).filter(({ line }) => line < (lines?.last ?? 0)) : [];
  return above.map(({ text }) => /([\w@.-]+)\.service - /.exec(text)?.[1]).findLast(Boolean);
}

/** A program's last line often only wraps up, and the reason is the error just before it. A known one comes first. */
function errorBefore({ log, lines, text }: Hit, { signals, tail }: Context): Hit | LogLine | undefined {
  if (!log || !lines) return undefined;
  const isJustBefore = (line = 0): boolean => line < lines.last && line >= lines.last - LINES_BEFORE;
  return (
    signals
      .inLog(log)
      .filter((hit) => tellsOfTrouble(hit.signal) && hit.signal !== unitFailed && hit.text !== text)
      .findLast((hit) => isJustBefore(hit.lines?.last)) ??
    tail(log).findLast(
      (one) => isJustBefore(one.line) && one.text !== text && /error|fatal/.test(one.level ?? ''),
    )
  );
}

export default defineRule({
  id: 'kubernetes/node-service-failing',
  summary:
    'A node’s journal shows why its kubelet or container runtime will not start: a fatal error, an SELinux denial, a full disk or a failed unit.',
  explains: [Node],
  supersedes: ['kubernetes/node-not-ready'],
  explain(node, context, step) {
    const ready = node.condition('Ready');
    if (ready?.isTrue) return undefined;
    // The journal of a node that is down ends long before the capture.
    const outage = ready?.since.time;
    const hits = context.signals
      .about(node, ...REASONS.map(([signal]) => signal))
      .filter(
        (hit) =>
          context.isCurrent(hit) || (outage !== undefined && (hit.lastAt ?? 0) > outage - BEFORE_THE_OUTAGE),
      );
    for (const [signal, headline, fix] of REASONS) {
      const hit = hits.find((found) => found.signal === signal);
      if (!hit) continue;
      const named =
        hit.captures.unit ??
        (signal === unitDown ? (unitShownAbove(hit, context) ?? 'a service') : undefined) ??
        (/Runtime|containerd|Initiative/.test(hit.captures.title ?? '')
          ? 'the container runtime'
          : 'kubelet');
      const unit = named === 'kubelet' || named === 'hyperkube' ? 'the kubelet' : named;
      const lacksReason = signal === unitFailed || signal === unitDown;
      const before = signal === serviceFatal || signal === unitFailed ? errorBefore(hit, context) : undefined;
      return {
        title: `On ${node.phrase}, ${headline(unit)}`,
        explanation: sentences(
          `${signal === unitDown ? 'systemd' : 'Its journal'} says ${quote(hit.text, 360)}.`,
          before && `Just before that it says ${quote(before.text, 280)}.`,
          'A node stays NotReady until its kubelet and container runtime run.',
          consequence(step),
        ),
        confidence: ready && !lacksReason ? 'confirmed' : 'likely',
        evidence: [hit, before, ...hits.slice(0, 3), ready],
        remedies: [
          readOnly('On the host, read this boot’s errors.', command`journalctl -b -p warning --no-pager`),
          disruptive(fix),
        ],
        isSymptom: lacksReason,
      };
    }
    return undefined;
  },
});
